#pragma once

#include "regretcheck/algebra/facts.hpp"

namespace regret {

/// An expression equal to `e` wherever `e` is defined and the facts hold: definitions unfolded, products expanded,
/// logarithms split into primes, min, max and abs resolved where the facts decide them, and integrals done where a
/// closed form is found and checked. Equal values of the usual kinds give the same tree; 0 proves an identity.
Expr simplify(const Expr& e, const Facts& facts = {});

/// The coefficients of 1, x, x^2, ... in `e`, simplified, if it is a polynomial in x.
std::optional<std::vector<Expr>> coefficients(const Expr& e, const std::string& x, const Facts& facts = {});

}  // namespace regret
