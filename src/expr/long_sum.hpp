// Closed sums of many terms.
#pragma once

#include "regretcheck/exact/ball.hpp"
#include "regretcheck/expr/expr.hpp"

namespace regret {

/// Past this a sum is only added term by term: the cost of its contour grows as the cube of the bits.
inline constexpr long kMaxContourBits = 1200;

/// Encloses the sum of an expanded `term` as its one variable, `index`, goes from `from` to `to`. Not finite if a term
/// may be undefined, or if more than `kMaxSumTerms` of them would have to be added one by one.
Ball long_sum(const Expr& term, const std::string& index, const Integer& from, const Integer& to, long bits);

}  // namespace regret
