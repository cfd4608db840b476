// Formulas as polynomials with rational coefficients, on which FLINT is far quicker than the algebra.
#pragma once

#include "regretcheck/exact/polynomial.hpp"
#include "regretcheck/expr/expr.hpp"

namespace regret::trade {

inline constexpr long kMaxPolynomialDegree = 4000;

/// A bound on the degree in x, if `e` is written with rationals, variables, sums, products and whole powers alone, and
/// the bound is at most `kMaxPolynomialDegree`.
std::optional<long> degree_in(const Expr& e, const std::string& x);

/// Empty unless `e` is written so, in x alone, and is small enough to multiply out.
std::optional<Polynomial> as_polynomial(const Expr& e, const std::string& x);

/// Likewise in two variables: the coefficients of 1, y, y^2, ..., as polynomials in x.
std::optional<std::vector<Polynomial>> as_polynomials(const Expr& e, const std::string& x, const std::string& y);

}  // namespace regret::trade
