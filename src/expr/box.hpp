// Quick checks over a box of values, by interval arithmetic that is exact on rationals, so that sqrt(x - 1/3) is seen
// to be defined from 1/3. True is certain; false only says that a few hundred bisections did not show it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "regretcheck/expr/claim.hpp"

namespace regret {

struct Bounds {
  Rational lo, hi;
};

/// Bounds for every free variable.
using Box = std::map<std::string, Bounds>;

/// Finite bounds on the values that an expanded expression takes in the box, where it is defined.
std::optional<Bounds> bounds_on(const Expr& e, const Box& box);
/// Whether a condition on expanded expressions, which must be defined there, holds throughout the box.
bool holds_on(const Cond& cond, const Box& box);
/// Whether an expanded expression, with the bodies of its integrals, is defined throughout the box.
bool is_defined_on(const Expr& e, const Box& box);

}  // namespace regret
