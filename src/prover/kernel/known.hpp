// The classical facts that the kernel takes on trust.
#pragma once

#include "regretcheck/algebra/algebra.hpp"

namespace regret {

/// sum(t, 1, n, 1/t^2)
Expr inverse_squares(const Expr& n);

/// What holds of a term wherever it is defined: the bounds that define floor and ceil; that `inverse_squares` is below
/// pi^2/6; and, for n evidently at least 1, Robbins's bounds 1/(12n + 1) < ln(n!) - ln(sqrt(2 pi n) (n/e)^n) < 1/(12n).
std::vector<Fact> known_facts(const Expr& term, Algebra& algebra);

/// The finite limit of `e` as x grows, if it follows from the limits of the operands with no indeterminate form.
std::optional<Expr> limit_at_infinity(const Expr& e, const std::string& x, Algebra& algebra);

}  // namespace regret
