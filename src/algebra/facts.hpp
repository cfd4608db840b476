// What is known about the variables, and the signs that follow from it at a glance.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "regretcheck/expr/claim.hpp"

namespace regret {

/// A set of possible signs.
enum class Sign : unsigned { None = 0, Negative = 1, Zero = 2, NonPositive = 3, Positive = 4, NonZero = 5, NonNegative = 6, Any = 7 };

/// That the sign of `e` is among `sign`.
struct Fact {
  Expr e;
  Sign sign = Sign::NonNegative;
  bool operator==(const Fact&) const = default;
};

/// A region: the points at which every fact holds, with integer values for the variables named so.
class Facts {
 public:
  Facts() = default;
  Facts with(const Fact& fact) const;
  /// The signs that `e` may take where it is defined in the region. Sound, quick, and far from complete.
  Sign sign(const Expr& e) const;
};

}  // namespace regret
