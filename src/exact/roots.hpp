// The real roots of a polynomial with rational coefficients.
#pragma once

#include <vector>

#include "regretcheck/exact/ball.hpp"

namespace regret {

/// The one root of an irreducible polynomial in an interval, which is a point if the root is rational.
struct RealRoot {
  std::vector<Rational> polynomial;  ///< the coefficients of 1, x, x^2, ...
  Rational lo, hi;

  Ball ball(long bits) const;
};

/// The distinct roots strictly between `from` and `to`, in no order. The zero polynomial is given none.
std::vector<RealRoot> real_roots(const std::vector<Rational>& coefficients, const Rational& from, const Rational& to);

}  // namespace regret
