// Taking abs, min, max and step out of an expression, where they switch at one point of a variable.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "regretcheck/expr/expr.hpp"

namespace regret {

/// The expression equals `below` where x < `at`, and `above` where x > `at`.
struct Kink {
  Expr at, below, above;
};

/// Splits an expanded expression at one of its kinks whose argument is linear in x with a constant slope.
std::optional<Kink> linear_kink(const Expr& e, const std::string& x);

/// An integral as a sum of integrals over the parts of its range between such kinks, up to `most` of them.
Expr cut_at_kinks(const Expr& integral, int most = 6);

/// Whether `e` has a step, floor or ceil anywhere, also inside a sum, an integral or a definition.
inline bool has_jumps(const Expr& e) {
  return e.contains(Function::Step) || e.contains(Function::Floor) || e.contains(Function::Ceil);
}

/// Whether a node of an expanded expression may jump although its operands do not: a step, floor or ceil of anything, a
/// power with x in its exponent, as 0^x is, or a sum or an integral with one of these inside. `never_zero_to_zero`
/// may clear a power.
bool may_jump(const Expr& node, const std::string& x, const std::function<bool(const Expr&)>& never_zero_to_zero);

}  // namespace regret
