// Any learner against any adversary.
#pragma once

#include "regretcheck/sim/simulation.hpp"
#include "regretcheck/trade/game/adversary.hpp"
#include "regretcheck/trade/game/learner.hpp"

namespace regret::trade {

/// Expected regret against the best fixed prices of all, the maximum standing outside the expectation. Of the request
/// it reads the horizon, runs, seed, threads, method and trace.
Prepared prepare_game(const Simulation& request, const Tuned& learner, const Opponent& opponent);

}  // namespace regret::trade
