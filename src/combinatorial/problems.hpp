// What the commands know of this paper.
#pragma once

#include <vector>

#include "regretcheck/sim/simulation.hpp"

namespace regret::combinatorial {

/// multitask, path and ranking.
const std::vector<Problem>& problems();

/// Checks a request for one of them, and plays it.
SimulationResult simulate(const Simulation& request, const Progress& progress = {});

}  // namespace regret::combinatorial
