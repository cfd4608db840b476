#pragma once

#include "regretcheck/trade/analysis/real.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

/// The greatest value on a rectangle of an expanded formula in s and b that is defined there.
Real summit(const Expr& f, const Range& seller, const Range& buyer);

/// forall s in `seller`, b in `buyer`: `conclusion`.
Claim throughout(const Range& seller, const Range& buyer, const Cond& conclusion);

}  // namespace regret::trade
