#include "regretcheck/trade/analysis/terms.hpp"

#include <algorithm>

#include "regretcheck/trade/curve.hpp"

namespace regret::trade {

Terms::Terms(const Expr& e) {
  if (e.is(Kind::Number)) {
    add_term({}, e.number());
  } else if (e.is(Kind::Neg)) {
    add(Terms(e[0]), -1);
  } else if (e.is(Kind::Mul) && e[0].is(Kind::Number)) {
    add(Terms(multiply({e.args().begin() + 1, e.args().end()})), e[0].number());
  } else {
    add_term(e.is(Kind::Symbol) && e.name() == kPrice ? Key(1, std::nullopt) : Key(0, e), 1);
  }
}

void Terms::add_term(Key key, const Rational& coefficient) {
  const auto [term, is_new] = terms_.try_emplace(std::move(key), coefficient);
  if (!is_new) term->second += coefficient;
  if (term->second.is_zero()) terms_.erase(term);
}

void Terms::add(const Terms& x, const Rational& scale) {
  for (const auto& [key, coefficient] : x.terms_) add_term(key, coefficient * scale);
}

void Terms::add(const Terms& x, const Terms& y, const Rational& scale) {
  for (const auto& [left, left_coefficient] : x.terms_) {
    const Rational scaled = left_coefficient * scale;
    for (const auto& [right, right_coefficient] : y.terms_) {
      const auto factor = !left.second ? right.second : !right.second ? left.second : *left.second * *right.second;
      add_term({left.first + right.first, factor}, scaled * right_coefficient);
    }
  }
}

Terms Terms::power(unsigned exponent) const {
  if (exponent <= 1) return exponent == 0 ? Terms(1) : *this;
  Terms result;
  for (const auto& [key, coefficient] : terms_) {
    const auto factor = key.second ? std::optional(pow(*key.second, static_cast<long>(exponent))) : std::nullopt;
    result.terms_.emplace(Key(key.first * exponent, factor),
                          Rational(pow(numerator(coefficient), exponent), pow(denominator(coefficient), exponent)));
  }
  return result;
}

bool Terms::is_rational() const {
  return std::ranges::none_of(terms_, [](const auto& term) { return term.first.second.has_value(); });
}

Expr Terms::expr() const {
  std::vector<Expr> parts;
  parts.reserve(terms_.size());
  for (const auto& [key, coefficient] : terms_) {
    parts.push_back(
        multiply({coefficient, key.second.value_or(1), pow(Expr::symbol(kPrice), static_cast<long>(key.first))}));
  }
  return regret::add(parts);
}

}  // namespace regret::trade
