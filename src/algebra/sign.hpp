// Sets of signs, and their arithmetic.
#pragma once

#include "regretcheck/expr/claim.hpp"

namespace regret {

/// One bit each for negative, zero and positive.
enum class Sign : unsigned {
  None = 0,
  Negative = 1,
  Zero = 2,
  NonPositive = 3,
  Positive = 4,
  NonZero = 5,
  NonNegative = 6,
  Any = 7
};

constexpr Sign operator&(Sign a, Sign b) { return Sign{static_cast<unsigned>(a) & static_cast<unsigned>(b)}; }
constexpr Sign operator|(Sign a, Sign b) { return Sign{static_cast<unsigned>(a) | static_cast<unsigned>(b)}; }
constexpr Sign operator~(Sign a) { return Sign{~static_cast<unsigned>(a) & 7U}; }

constexpr bool implies(Sign known, Sign wanted) { return (known & ~wanted) == Sign::None; }
constexpr bool allows(Sign known, Sign sign) { return (known & sign) != Sign::None; }
constexpr Sign only_if(bool possible, Sign sign) { return possible ? sign : Sign::None; }
constexpr Sign sign_of(int sign) { return sign < 0 ? Sign::Negative : sign > 0 ? Sign::Positive : Sign::Zero; }
/// Whether at most one sign is left.
constexpr bool is_settled(Sign a) { return implies(a, Sign::Negative) || a == Sign::Zero || a == Sign::Positive; }
/// Whether negative or positive is excluded.
constexpr bool is_one_sided(Sign a) { return (a & Sign::NonZero) != Sign::NonZero; }

// The signs that a negation, sum or product can have.

constexpr Sign operator-(Sign a) {
  using enum Sign;
  return (a & Zero) | only_if(allows(a, Negative), Positive) | only_if(allows(a, Positive), Negative);
}

constexpr Sign operator+(Sign a, Sign b) {
  using enum Sign;
  return ((a | b) & NonZero) | only_if(allows(a, -b), Zero);
}

constexpr Sign operator*(Sign a, Sign b) {
  using enum Sign;
  return ((a | b) & Zero) | only_if(allows(a & NonZero, b), Positive) | only_if(allows(a & NonZero, -b), Negative);
}

/// The signs of left - right for which `left relation right` holds.
inline Sign signs_for(Relation relation) {
  using enum Sign;
  return only_if(holds(relation, -1), Negative) | only_if(holds(relation, 0), Zero) |
         only_if(holds(relation, 1), Positive);
}

}  // namespace regret
