// Expressions to normal forms (poly.hpp) over one region.
//
// The contract of every member: the result is defined, and equal to the argument, at each point of the region where
// the argument is defined. So x/x is 1, and ln(x*y) splits only where the facts give the signs of x and y. An argument
// that turns out to be defined nowhere throws `Undefined`, and an expansion that grows too far throws `TooLarge`.
#pragma once

#include <unordered_map>

#include "regretcheck/algebra/facts.hpp"
#include "regretcheck/algebra/poly.hpp"

namespace regret {

class Algebra {
 public:
  explicit Algebra(Facts facts = {}) : facts_(std::move(facts)) {}
  const Facts& facts() const { return facts_; }

  // algebra.cpp: the ring.
  const Poly& normal(const Expr& e);
  Poly product(const Poly& a, const Poly& b);
  /// Multiplies out the whole powers of compound atoms and of numbers.
  Poly expanded(const Term& term);
  Poly power(const Poly& base, const Rational& exponent);
  /// A constant times powers of atoms, among them the irreducible factors over a common denominator.
  const Term& factor(const Poly& p);
  /// Over a common denominator, in lowest terms.
  Expr simplified(const Poly& p);
  Expr simplify(const Expr& e) { return simplified(normal(e)); }
  bool is_zero(const Poly& p);

  // signs.cpp: what is plain from the facts. "No" means only that it is not plain.
  Sign sign(const Poly& p);
  Sign sign(const Expr& e);
  bool is_whole(const Poly& p);
  bool evidently(const Cond& cond);
  /// Unlike the others, this does not assume that `e` is defined.
  bool evidently_defined(const Expr& e);
  /// The region with the variable of a sum or integral between its limits, whose order must be plain, and the same
  /// node over a variable that is new to the facts.
  std::optional<std::pair<Facts, Expr>> inside(const Expr& binding, bool open);

 private:
  Poly convert(const Expr& e);
  Term content(const Poly& p, Poly& rest);
  Term factored(const Poly& p);
  Term as_atom(const Poly& p);

  // laws.cpp: the functions.
  Poly call(Function function, const Poly& x, const Poly& y);
  Poly special(Function function, const Poly& x);
  Poly general_power(const Poly& base, const Poly& exponent);
  Poly root(const Poly& base, const Rational& exponent);
  Poly logarithm(const Poly& x);
  Poly exponential(const Poly& x);
  Poly rounded(Function function, const Poly& x);
  Poly divergence(const Poly& p, const Poly& q);
  Poly factorial(const Poly& n);
  Poly binomial(const Poly& n, const Poly& k);
  Poly opaque(Function function, const Poly& x);
  Term nonnegative_factors(const Poly& x, bool nonzero);

  // calculus.cpp
  Poly sum(const Expr& e);
  Poly integral(const Expr& e);

  Facts facts_;
  std::unordered_map<Expr, Poly> normal_;
  std::map<Poly, Term> factored_;
};

/// The expression on whose sign a min, max, abs or step turns.
std::optional<Expr> switch_of(const Expr& node);
/// The slope and the offset, if `p` is linear in x.
std::optional<std::pair<Poly, Poly>> as_line(const Poly& p, const std::string& x);
/// Whether `e`, as a function of x, is built from functions that are continuous wherever they are defined. A power
/// whose exponent is not a number does not count: 0^x jumps at 0.
bool is_continuous(const Expr& e, const std::string& x);
/// The value of x at which `e` is 0, if `e` is linear in x with a slope that is plainly not 0.
std::optional<Expr> linear_root(const Expr& e, const std::string& x, Algebra& algebra);

}  // namespace regret
