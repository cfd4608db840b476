#include "regretcheck/algebra/poly.hpp"

#include <algorithm>
#include <set>

namespace regret {
namespace {

// Constants, then variables by name, then the rest by size: the order in which people write them.
auto writing_order(const Expr& atom) {
  const int rank = atom.is(Kind::Number) ? 0 : atom.is_closed() ? 1 : atom.is(Kind::Symbol) ? 2 : 3;
  return std::tuple(rank, std::string_view(atom.name()), atom.size(), atom.hash());
}

Expr power_of(const Expr& atom, const Rational& exponent) {
  if (exponent == 1) return atom;
  return exponent * 2 == 1 ? sqrt(atom) : Expr::node(Kind::Pow, {atom, exponent});
}

}  // namespace

Monomial operator*(const Monomial& a, const Monomial& b) {
  Monomial product;
  product.reserve(a.size() + b.size());
  auto i = a.begin();
  for (const auto& factor : b) {
    while (i != a.end() && i->first < factor.first) product.push_back(*i++);
    product.push_back(factor);
    if (i == a.end() || i->first != factor.first) continue;
    product.back().second += i++->second;
    if (product.back().second.is_zero()) product.pop_back();
  }
  product.insert(product.end(), i, a.end());
  return product;
}

Monomial raised(Monomial monomial, const Rational& exponent) {
  if (exponent == 0) return {};
  for (auto& factor : monomial) factor.second *= exponent;
  return monomial;
}

Rational exponent_of(const Monomial& monomial, const Expr& atom) {
  const auto found = std::ranges::find(monomial, atom, &Monomial::value_type::first);
  return found == monomial.end() ? Rational(0) : found->second;
}

std::pair<Monomial, Monomial> separate(const Monomial& monomial, const std::string& x) {
  std::pair<Monomial, Monomial> parts;
  for (const auto& factor : monomial) (factor.first.depends_on(x) ? parts.first : parts.second).push_back(factor);
  return parts;
}

Poly constant(const Rational& value) { return value == 0 ? Poly() : Poly{{Monomial(), value}}; }
Poly single(const Expr& atom) { return {{Monomial{{atom, 1}}, 1}}; }

std::optional<Rational> as_constant(const Poly& p) {
  if (p.empty()) return Rational(0);
  return p.size() == 1 && p.begin()->first.empty() ? std::optional(p.begin()->second) : std::nullopt;
}

std::vector<Expr> atoms_of(const Poly& p) {
  std::set<Expr> atoms;
  for (const auto& [monomial, coefficient] : p) {
    for (const auto& [atom, exponent] : monomial) atoms.insert(atom);
  }
  return {atoms.begin(), atoms.end()};
}

void add_to(Poly& sum, const Poly& p, const Rational& scale) {
  for (const auto& [monomial, coefficient] : p) {
    const auto place = sum.try_emplace(monomial).first;
    place->second += scale == 1 ? coefficient : scale * coefficient;
    if (place->second.is_zero()) sum.erase(place);
  }
}

Poly operator+(Poly a, const Poly& b) {
  add_to(a, b);
  return a;
}

Poly operator-(Poly a, const Poly& b) {
  add_to(a, b, -1);
  return a;
}

Poly scaled(const Poly& p, const Rational& scale) {
  Poly result;
  add_to(result, p, scale);
  return result;
}

Expr to_expr(const Term& term) {
  if (term.monomial.empty()) return term.coefficient;
  std::vector<const Monomial::value_type*> factors;
  factors.reserve(term.monomial.size());
  for (const auto& factor : term.monomial) factors.push_back(&factor);
  std::ranges::sort(factors, {}, [](const auto* factor) { return writing_order(factor->first); });
  std::vector<Expr> above{abs(numerator(term.coefficient))}, below, logarithms;
  if (!is_integer(term.coefficient)) below.emplace_back(denominator(term.coefficient));
  for (const auto* factor : factors) {
    const auto& [atom, exponent] = *factor;
    if (atom.is(Function::Exp)) {
      logarithms.push_back(numerator(exponent) * atom[0] / denominator(exponent));
    } else {
      (exponent > 0 ? above : below).push_back(power_of(atom, abs(exponent)));
    }
  }
  if (!logarithms.empty()) above.push_back(exp(add(logarithms)));
  const Expr size = below.empty() ? multiply(above) : multiply(above) / multiply(below);
  return term.coefficient < 0 ? -size : size;
}

Expr to_expr(const Poly& p) {
  // Highest degree first, but not with a minus sign if that can be helped.
  std::vector<std::pair<Rational, Expr>> terms;
  for (const auto& [monomial, coefficient] : p) {
    Rational degree = 0;
    for (const auto& [atom, exponent] : monomial) {
      if (atom.is(Kind::Symbol)) degree += exponent;
    }
    terms.emplace_back(-degree, to_expr(Term{coefficient, monomial}));
  }
  std::ranges::stable_sort(terms, {}, &decltype(terms)::value_type::first);
  const auto lead = std::ranges::find_if(
      terms, [](const auto& term) { return !term.second.is(Kind::Neg) && !term.second.is(Kind::Number); });
  if (lead != terms.end()) std::rotate(terms.begin(), lead, lead + 1);
  std::vector<Expr> parts;
  parts.reserve(terms.size());
  for (auto& term : terms) parts.push_back(std::move(term.second));
  return add(parts);
}

}  // namespace regret
