// Rigorous quadrature, for integrals with no closed form.
#pragma once

#include <map>
#include <string>

#include "regretcheck/exact/complex_ball.hpp"
#include "regretcheck/exact/interval.hpp"
#include "regretcheck/expr/expr.hpp"

namespace regret {

/// The greatest precision for a single integral, and for one inside another.
inline constexpr long kMaxQuadratureBits = 8192;
inline constexpr long kMaxNestedQuadratureBits = 1024;
inline constexpr long kMaxQuadratureEvaluations = 4'000'000;

/// Encloses an expanded `Integral` node at every value of its free variables in `parameters`. Not finite if it cannot,
/// or if the integrand may be undefined somewhere.
Ball quadrature(const Expr& integral, long bits, const std::map<std::string, Interval>& parameters = {});

/// An expanded expression in x, with no sum or integral, for use around real points at which it is defined.
Integrand holomorphic(const Expr& e, const std::string& x, long bits);

}  // namespace regret
