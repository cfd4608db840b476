// Sums of rational multiples of p^k times an opaque factor. Adding and removing thousands of pieces' contributions
// costs rational arithmetic alone, and the algebra sees only the totals.
#pragma once

#include <map>
#include <optional>

#include "regretcheck/expr/expr.hpp"

namespace regret::trade {

class Terms {
 public:
  Terms() = default;
  /// One term: a number, the price p, or anything else as a factor.
  explicit Terms(const Expr& e);

  /// Adds `scale` times the product of two sums, or times one.
  void add(const Terms& x, const Terms& y, const Rational& scale);
  void add(const Terms& x, const Rational& scale);
  /// A power of a sum of at most one term.
  Terms power(unsigned exponent) const;

  friend Terms operator*(const Terms& x, const Terms& y) {
    Terms product;
    product.add(x, y, 1);
    return product;
  }

  bool is_zero() const { return terms_.empty(); }
  /// Whether this is a polynomial in p with rational coefficients, which `expr` writes in its simplest form.
  bool is_rational() const;
  Expr expr() const;

 private:
  using Key = std::pair<unsigned, std::optional<Expr>>;

  void add_term(Key key, const Rational& coefficient);

  std::map<Key, Rational> terms_;
};

}  // namespace regret::trade
