#pragma once

#include "regretcheck/sim/simulation.hpp"

namespace regret::trade {

/// `trade` and `apple`.
const std::vector<Problem>& problems();

}  // namespace regret::trade
