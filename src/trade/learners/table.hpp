// The built-in learners, by name. A new one is a file in this folder and its line in table.cpp.
#pragma once

#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/trade/game/learner.hpp"

namespace regret::trade {

inline constexpr std::int64_t kMaxGridSize = 4'000'000;
inline constexpr double kMaxLearningRate = 1e100;

/// The grid that the parameter K names.
inline Grid read_grid(const Quantities& values) {
  return {static_cast<std::size_t>(values.integer("K", 1, kMaxGridSize))};
}

/// Against a sigma-smooth adversary, if `condition` holds, the regret is at most `cost` + T/(sigma K).
struct Guarantee {
  std::string source;
  std::string condition;
  std::string cost;
  bool needs_iid = false;
};

struct LearnerKind {
  std::string name;
  FeedbackModel model;
  std::vector<Declared> parameters;
  /// Reads and checks the parameters.
  std::function<Tuned(const Quantities&)> tune;
  std::optional<Guarantee> guarantee;
};

const std::vector<LearnerKind>& learner_kinds();
std::vector<std::string> learner_names();
/// Throws `InputError`, listing the names.
const LearnerKind& learner_kind(const std::string& name);

/// `tune_learner("blind-exp3", 1000, {{"K", "5"}}).make()` is a learner ready for its first round.
Tuned tune_learner(const std::string& name, std::int64_t horizon, const Assignments& parameters = {});

}  // namespace regret::trade
