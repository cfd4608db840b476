// The game of Section 1, and how a learner declares itself to `simulate`.
#pragma once

#include "regretcheck/combinatorial/environment.hpp"
#include "regretcheck/combinatorial/learner.hpp"
#include "regretcheck/sim/quantities.hpp"

namespace regret::combinatorial {

/// All that a learner may know beforehand.
struct Game {
  SharedSet set;
  LossLaw law;
};

/// The `work` of a learner in another language: enough that checkpoints come soon.
inline constexpr double kGuestWork = 1e4;

/// A learner with its parameters settled.
struct Tuned {
  /// Called once a run, from any thread.
  std::function<std::unique_ptr<Learner>()> make;
  double work = 1;  ///< about how many arithmetic operations a round takes
  /// Its parameters, bound and notes, to which the simulation adds its own.
  SimulationResult result;
};

/// The expected regret against x*, over the request's horizon and runs. Each run has its own x*, and its regret is the
/// expectation given the actions played, so that the noise adds no variance of its own.
Estimate expected_regret(const Game& game, const Tuned& learner, const Simulation& request,
                         const Progress& progress = {});

struct LearnerKind {
  std::string name;
  /// Their defaults may use what `read_quantities` knows, and lnN.
  std::vector<Declared> parameters;
  /// Makes every refusal.
  std::function<Tuned(const Game&, const Quantities&)> tune;
};

/// One for each file learners/NAME.cpp, which defines `LearnerKind NAME_learner()`.
const std::vector<LearnerKind>& learner_kinds();
std::vector<std::string> learner_names();
/// Throws `InputError`, listing the names.
const LearnerKind& learner_kind(const std::string& name);

}  // namespace regret::combinatorial
