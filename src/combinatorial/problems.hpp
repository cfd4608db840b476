// What the commands know of this paper.
#pragma once

#include <vector>

#include "regretcheck/combinatorial/game.hpp"

namespace regret::combinatorial {

/// multitask, path and ranking.
const std::vector<Problem>& problems();

/// `Problem::prepare` for any of them, with a learner that need not be built in.
Prepared prepare_with(const Simulation& request, const LearnerKind& kind);

/// Checks a request for one of them, and plays it.
SimulationResult simulate(const Simulation& request, const Progress& progress = {});

}  // namespace regret::combinatorial
