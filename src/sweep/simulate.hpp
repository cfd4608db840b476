// The problems of both papers behind one call.
#pragma once

#include "regretcheck/sim/simulation.hpp"

namespace regret {

/// trade, apple, multitask, path and ranking.
const std::vector<Problem>& all_problems();
/// Throws `InputError`, listing the names.
const Problem& problem_named(const std::string& name);

/// The part of `prepare` that does not depend on the learner: the limits, and that the problem has these options.
void check_options(const Simulation& request);
/// Checks the whole request, and throws `InputError` before anything is played.
Prepared prepare(const Simulation& request);

inline SimulationResult simulate(const Simulation& request, const Progress& progress = {}) {
  return prepare(request)(progress);
}

}  // namespace regret
