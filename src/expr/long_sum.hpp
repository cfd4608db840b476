// Closed sums of many terms.
#pragma once

#include "regretcheck/exact/ball.hpp"
#include "regretcheck/expr/expr.hpp"

namespace regret {

/// Encloses the sum of an expanded `term` as its one variable, `index`, goes from `from` to `to`. Not finite if a term
/// may be undefined, or if more than `kMaxSumTerms` of them would have to be added one by one.
Ball long_sum(const Expr& term, const std::string& index, const Integer& from, const Integer& to, long bits);

}  // namespace regret
