#pragma once

#include <algorithm>

#include "regretcheck/sim/random.hpp"
#include "regretcheck/trade/game/protocol.hpp"

namespace regret::trade {

/// The estimation procedure of Lemma 2: whether these prices trade is an unbiased estimate of GFT(price). One uniform
/// draw is both the paper's coin and its U or V, since it falls below the price with that probability.
inline PostedPrices estimation_prices(double price, Random& random) {
  const double other = random.uniform();
  return {std::min(price, other), std::max(price, other)};
}

}  // namespace regret::trade
