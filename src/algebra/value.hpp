// The value of a closed expression: exact where it has a closed form, and to any precision.
#pragma once

#include <optional>
#include <string>

#include "regretcheck/exact/ball.hpp"
#include "regretcheck/expr/claim.hpp"
#include "regretcheck/support/json.hpp"

namespace regret {

inline constexpr long kDefaultDigits = 20;
inline constexpr long kMaxDigits = 100'000;

class Value {
 public:
  /// Throws `Undefined`, naming the part that has no value, or `Undecided` if that cannot be told.
  explicit Value(const Expr& closed);
  /// The value of an infinite KL divergence.
  static Value infinity();

  bool is_infinite() const { return infinite_; }
  /// The expression, simplified, with definitions unfolded and integrals done where they have a closed form.
  const Expr& expr() const { return expr_; }
  /// `expr()`, unless an integral is left in it or the value is infinite.
  std::optional<Expr> exact() const;
  std::optional<Rational> rational() const;
  /// An enclosure with about `bits` correct bits.
  Ball ball(long bits) const;
  /// `digits` significant digits, within one unit in the last place.
  std::string decimal(long digits = kDefaultDigits) const;
  double to_double() const;

 private:
  Value() = default;

  Expr expr_;
  bool infinite_ = false;
};

/// {"exact": ..., "decimal": ...}
Json to_json(const Value& value, long digits = kDefaultDigits);

/// The sign of x - y, for closed expressions, with exact ties. Throws `Undefined` or `Undecided` as `Value` does.
int compare(const Expr& x, const Expr& y);
/// Whether a closed condition holds, read from left to right. Throws as `compare` does.
bool holds(const Cond& closed);

}  // namespace regret
