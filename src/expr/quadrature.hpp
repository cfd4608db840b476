#pragma once

#include "regretcheck/exact/ball.hpp"
#include "regretcheck/expr/expr.hpp"

namespace regret {

/// Encloses a closed, expanded `Integral` node. Not finite if it cannot, or if the integrand may be undefined
/// somewhere.
Ball quadrature(const Expr& closed_integral, long bits);

}  // namespace regret
