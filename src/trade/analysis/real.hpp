// A real number that may have no formula, such as the root of a quintic, but is known to any precision.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "regretcheck/algebra/value.hpp"

namespace regret::trade {

class Real {
 public:
  /// A closed expression.
  Real(const Expr& closed);
  /// `enclose(bits)` contains the number, and narrows to it as `bits` grows.
  explicit Real(std::function<Ball(long)> enclose) : enclose_(std::move(enclose)) {}

  /// The expression that it was made from, if any.
  const std::optional<Expr>& expr() const { return expr_; }
  /// A closed form with no integral in it, if one is known.
  std::optional<Expr> exact() const;
  /// An enclosure at a working precision of `bits`.
  Ball ball(long bits) const { return enclose_(bits); }
  /// Within one unit in the last place. Throws `Undecided` if the enclosures do not narrow that far.
  std::string decimal(long digits = kDefaultDigits) const;
  double to_double() const;

 private:
  std::optional<Expr> expr_;
  std::function<Ball(long)> enclose_;
};

/// The formula's value with its variable `x` at `point`.
Real value_at(const Expr& formula, const std::string& x, const Real& point);

/// The sign of x - y, for closed expressions that are known to be defined: `compare`, but quick on rationals.
int order(const Expr& x, const Expr& y);
/// The sign of x - y. Empty if they agree to many digits and could not be proved equal.
std::optional<int> try_compare(const Real& x, const Real& y);
Real max(const Real& x, const Real& y);
Real operator-(const Real& x);
Real operator*(const Real& x, const Real& y);
Real reciprocal(const Real& x);

/// {"exact": ..., "decimal": ...}
Json to_json(const Real& value, long digits = kDefaultDigits);

}  // namespace regret::trade
