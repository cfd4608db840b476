#pragma once

#include "regretcheck/expr/expr.hpp"

namespace regret {

/// de/dx wherever every function in `e` is smooth at its argument; a locally constant one, such as floor, counts 0.
/// Empty if x occurs under a function with no formula for it: abs, min, max, kl, factorial, a sum or an integral.
std::optional<Expr> derivative(const Expr& e, const std::string& x);

}  // namespace regret
