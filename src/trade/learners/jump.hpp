// Against an i.i.d. market, the totals behind Price-Hedge's and Blind-Exp3's weights do not depend on the prices drawn
// from those weights. So the totals can be carried from one time to another in bulk. The horizon is cut into strata,
// one round is picked at random in each, and the exact expected loss of the weights there stands for its stratum. The
// sum is an unbiased estimate of the expected loss over all rounds.
#pragma once

#include "regretcheck/sim/runs.hpp"
#include "regretcheck/trade/game/market.hpp"

namespace regret::trade {

/// Adds the gains of so many more rounds to the totals, and reports them to `Run::advance`.
using Carry = std::function<void(std::vector<double>& totals, std::int64_t rounds)>;

/// The regret of drawing every round's price in proportion to exp(rate * total).
double regret_of_weights(const Market& market, Run& run, double rate, std::int64_t strata, const Carry& carry);

}  // namespace regret::trade
