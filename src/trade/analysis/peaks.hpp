// Where a continuous formula in p may have a local maximum.
#pragma once

#include "regretcheck/exact/interval.hpp"
#include "regretcheck/trade/curve.hpp"

namespace regret::trade {

/// Points strictly inside the arc, from left to right, among which is every local maximum whose value reaches
/// `to_beat`. Throws `Undecided` if the formula has no derivative.
std::vector<Real> peaks(const Arc& arc, const Float& to_beat);

/// The arc cut where an abs, min, max or step of something linear in p switches.
std::vector<Arc> cut_at_kinks(const Arc& arc);

/// d/dx, also of integrals, by Leibniz's rule. Empty if `e` may jump or has a kink in x.
std::optional<Expr> slope_of(const Expr& e, const std::string& x);

}  // namespace regret::trade
