#include "regretcheck/coq/integrals/compact.hpp"

#include <algorithm>
#include <tuple>

#include "regretcheck/algebra/algebra.hpp"

namespace regret::coq {

Expr compact(const Poly& p, const std::string& x) {
  std::map<Expr, std::size_t> uses;
  for (const auto& [monomial, coefficient] : p) {
    for (const auto& [atom, exponent] : monomial) {
      if (exponent > 0 && is_integer(exponent)) ++uses[atom];
    }
  }
  std::erase_if(uses, [](const auto& use) { return use.second < 2; });
  if (uses.empty()) return to_expr(p);
  const auto priority = [&](const std::pair<const Expr, std::size_t>& use) {
    return std::tuple(use.second == p.size(), !use.first.is(Kind::Symbol), use.first.depends_on(x), use.second);
  };
  const Expr atom = std::ranges::max_element(uses, {}, priority)->first;
  Poly multiples, rest;
  for (const auto& [monomial, coefficient] : p) {
    const Rational exponent = exponent_of(monomial, atom);
    if (exponent > 0 && is_integer(exponent)) {
      multiples.emplace(monomial * Monomial{{atom, -1}}, coefficient);
    } else {
      rest.emplace(monomial, coefficient);
    }
  }
  return atom * compact(multiples, x) + compact(rest, x);
}

std::optional<Expr> in_factors(const Expr& e) {
  const bool is_polynomial = std::ranges::all_of(subterms(e), [](const Expr& node) {
    if (node.is(Kind::Div)) return node[1].is(Kind::Number);
    if (node.is(Kind::Pow)) return node[1].is(Kind::Number) && node[1].number() > 0 && is_integer(node[1].number());
    return !node.is(Kind::Call);
  });
  if (!is_polynomial) return std::nullopt;
  Algebra algebra;
  const Poly& expansion = algebra.normal(e);
  if (expansion.empty()) return 0;
  const Term factors = algebra.factor(expansion);
  Expr product = factors.coefficient;
  for (const auto& [factor, exponent] : factors.monomial)
    product = product * pow(compact(algebra.normal(factor), ""), exponent);
  return product;
}

}  // namespace regret::coq
