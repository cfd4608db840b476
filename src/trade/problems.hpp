#pragma once

#include "regretcheck/sim/simulation.hpp"
#include "regretcheck/trade/game/adversary.hpp"

namespace regret::trade {

/// `trade` and `apple`.
const std::vector<Problem>& problems();

/// What a request's --against, --adversary and --set describe, for a learner that is not built in.
Opponent opponent_for(const Simulation& request);

}  // namespace regret::trade
