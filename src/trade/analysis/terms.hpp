// Sums of polynomials in p, each times an opaque factor. Adding and removing thousands of pieces' contributions
// costs rational arithmetic alone, and the algebra sees only the totals.
#pragma once

#include <map>
#include <optional>

#include "regretcheck/exact/polynomial.hpp"
#include "regretcheck/expr/expr.hpp"

namespace regret::trade {

class Terms {
 public:
  Terms() = default;
  /// One term: a number, the price p, or anything else as a factor.
  explicit Terms(const Expr& e);
  /// The value of `f` at such a term.
  Terms(const Polynomial& f, const Expr& at);

  Terms& operator+=(const Terms& x);
  Terms& operator-=(const Terms& x);
  friend Terms operator*(const Terms& x, const Terms& y);

  bool is_zero() const { return terms_.empty(); }
  /// Whether this is a polynomial in p with rational coefficients, which `expr` writes in its simplest form.
  bool is_rational() const;
  Expr expr() const;

 private:
  using Factor = std::optional<Expr>;

  void add(const Factor& factor, Polynomial polynomial);

  std::map<Factor, Polynomial> terms_;  ///< none is zero
};

}  // namespace regret::trade
