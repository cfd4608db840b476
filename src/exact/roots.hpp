// The real roots of a polynomial with rational coefficients.
#pragma once

#include <vector>

#include "regretcheck/exact/ball.hpp"

namespace regret {

/// Factoring takes longer than all the rest beyond this, and cannot be interrupted.
inline constexpr long kMaxFactoredDegree = 120;

/// The one root in an interval, which is a point if the root is rational, of a polynomial that has no repeated root and
/// is irreducible unless its degree passes `kMaxFactoredDegree`.
struct RealRoot {
  std::vector<Rational> polynomial;  ///< the coefficients of 1, x, x^2, ...
  Rational lo, hi;

  Ball ball(long bits) const;
};

/// The distinct roots strictly between `from` and `to`, in no order. The zero polynomial is given none.
std::vector<RealRoot> real_roots(const std::vector<Rational>& coefficients, const Rational& from, const Rational& to);

}  // namespace regret
