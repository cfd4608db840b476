// What estimates.cpp, which reasons linearly, and operations.cpp, which knows each operation, need of each other.
#pragma once

#include "regretcheck/coq/proof/context.hpp"

namespace regret::coq {

/// value <= e for the lower side, and e <= value for the upper.
Formula bounded(const Expr& e, std::size_t side, const Expr& value);

// These keep what is new in a sign or a bound of `e`.
void add_sign(Estimate& known, const Expr& e, Sign sign, const Lazy& why);
void add_end(Estimate& known, std::size_t side, const Rational& value, const Lazy& why);

/// The estimate of one node from those of its operands, which are `thorough` or not.
Estimate from_operands(Context& context, const Expr& e, bool thorough);

}  // namespace regret::coq
