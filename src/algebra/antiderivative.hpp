#pragma once

#include "regretcheck/algebra/algebra.hpp"

namespace regret {

/// A guess at an antiderivative in x, for the caller to check. It handles products of powers of linear forms, their
/// logarithms, exponentials of linear and quadratic forms, Phi of a linear form, and u' times a function of u.
std::optional<Expr> antiderivative(const Poly& f, const std::string& x, Algebra& algebra);

}  // namespace regret
