// Exact linear reasoning, in which every term that is not linear counts as a variable of its own.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "regretcheck/expr/expr.hpp"

namespace regret {

struct Linear {
  std::map<Expr, Rational> terms;  ///< no coefficient is 0
  Rational constant;
};

/// e as a constant times the rest, which is 1 for a number.
std::pair<Rational, Expr> split_constant(const Expr& e);
Linear linearize(const Expr& e);
/// Whether the two have terms, and are proportional.
bool is_multiple(const Linear& a, const Linear& b);

/// form >= 0, or form > 0.
struct Constraint {
  Linear form;
  bool strict = false;
};

struct Bound {
  Rational value;
  bool strict = false;
};

/// A missing bound is infinite.
struct Range {
  std::optional<Bound> lower, upper;
  bool empty = false;
};

/// Bounds on a form under the constraints, by Fourier-Motzkin elimination. They are tight, unless there are so many
/// constraints that some are dropped.
Range range_of(const Linear& form, const std::vector<const Constraint*>& constraints);

}  // namespace regret
