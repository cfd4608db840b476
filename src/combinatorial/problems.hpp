// What the commands know of this paper.
#pragma once

#include <vector>

#include "regretcheck/sim/simulation.hpp"

namespace regret::combinatorial {

/// multitask, path and ranking.
const std::vector<Problem>& problems();

}  // namespace regret::combinatorial
