#include "regretcheck/trade/analysis/terms.hpp"

#include <algorithm>

#include "regretcheck/trade/curve.hpp"

namespace regret::trade {
namespace {

bool is_price(const Expr& e) { return e.is(Kind::Symbol) && e.name() == kPrice; }

}  // namespace

Terms::Terms(const Expr& e) {
  if (e.is(Kind::Number)) {
    add({}, Polynomial(e.number()));
  } else if (e.is(Kind::Neg)) {
    *this -= Terms(e[0]);
  } else if (e.is(Kind::Mul) && e[0].is(Kind::Number)) {
    *this = Terms(e[0]) * Terms(multiply({e.args().begin() + 1, e.args().end()}));
  } else {
    add(is_price(e) ? Factor() : e, Polynomial(1, is_price(e) ? 1 : 0));
  }
}

Terms::Terms(const Polynomial& f, const Expr& at) {
  if (at.is(Kind::Number) || is_price(at)) {
    add({}, is_price(at) ? f : Polynomial(f(at.number())));
    return;
  }
  for (const auto& [factor, scale] : Terms(at).terms_) {
    for (long k = 0; k <= f.degree(); ++k)
      add(factor && k > 0 ? pow(*factor, k) : Factor(), Polynomial(f[k]) * pow(scale, k));
  }
  // Many powers become one factor, or a product of two such sums would have the square of their number.
  constexpr std::size_t kMostPowers = 32;
  if (terms_.size() > kMostPowers) *this = Terms(expr());
}

void Terms::add(const Factor& factor, Polynomial polynomial) {
  const auto [term, is_new] = terms_.try_emplace(factor);
  if (is_new) {
    term->second = std::move(polynomial);
  } else {
    term->second += polynomial;
  }
  if (term->second.degree() < 0) terms_.erase(term);
}

Terms& Terms::operator+=(const Terms& x) {
  for (const auto& [factor, polynomial] : x.terms_) add(factor, polynomial);
  return *this;
}

Terms& Terms::operator-=(const Terms& x) {
  for (const auto& [factor, polynomial] : x.terms_) add(factor, -polynomial);
  return *this;
}

Terms operator*(const Terms& x, const Terms& y) {
  Terms product;
  for (const auto& [left, f] : x.terms_) {
    for (const auto& [right, g] : y.terms_) product.add(!left ? right : !right ? left : *left * *right, f * g);
  }
  return product;
}

bool Terms::is_rational() const {
  return std::ranges::none_of(terms_, [](const auto& term) { return term.first.has_value(); });
}

Expr Terms::expr() const {
  static const Expr p = Expr::symbol(kPrice);
  long degree = -1;
  for (const auto& [factor, polynomial] : terms_) degree = std::max(degree, polynomial.degree());
  std::vector<Expr> parts;
  for (long k = 0; k <= degree; ++k) {
    for (const auto& [factor, polynomial] : terms_) {
      if (const Rational c = polynomial[k]; !c.is_zero()) parts.push_back(multiply({c, factor.value_or(1), pow(p, k)}));
    }
  }
  return regret::add(parts);
}

}  // namespace regret::trade
