// Short ways to write a normal form. Coq's time grows with the length of a term, and faster than it under
// `auto_derive`.
#pragma once

#include <optional>

#include "regretcheck/algebra/poly.hpp"

namespace regret::coq {

/// Nested as in Horner's rule, with each function of x written once.
Expr compact(const Poly& p, const std::string& x);

/// As a product, if `e` is a polynomial in its variables.
std::optional<Expr> in_factors(const Expr& e);

}  // namespace regret::coq
