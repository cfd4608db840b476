// Rigorous quadrature, for integrals with no closed form.
#pragma once

#include <map>
#include <string>

#include "regretcheck/exact/interval.hpp"
#include "regretcheck/expr/expr.hpp"

namespace regret {

/// The greatest precision for a single integral, and for one inside another.
inline constexpr long kMaxQuadratureBits = 8192;
inline constexpr long kMaxNestedQuadratureBits = 1024;

/// Encloses an expanded `Integral` node at every value of its free variables in `parameters`. Not finite if it cannot,
/// or if the integrand may be undefined somewhere.
Ball quadrature(const Expr& integral, long bits, const std::map<std::string, Interval>& parameters = {});

}  // namespace regret
