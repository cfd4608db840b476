#include "regretcheck/algebra/algebra.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "regretcheck/exact/factor.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

constexpr std::size_t kMaxTerms = 20'000;

// Whether p^n, multiplied out, has few enough terms to be worth it.
bool is_worth_expanding(const Poly& p, const Rational& n) {
  constexpr double kMostTerms = 600;
  if (n == 1 || p.size() <= 1) return true;
  const auto grows_huge = [&](const auto& term) { return n * bit_size(term.second) > kMaxExactBits; };
  if (n > kMostTerms || std::ranges::any_of(p, grows_huge)) return false;
  double terms = 1;
  const auto power = n.convert_to<double>();
  for (std::size_t i = 1; i < p.size() && terms <= kMostTerms; ++i) terms *= (power + i) / i;
  return terms <= kMostTerms || (n == 2 && p.size() < 100);
}

bool has_compound_denominator(const Poly& p) {
  return std::ranges::any_of(p, [](const auto& term) {
    return std::ranges::any_of(term.first,
                               [](const auto& factor) { return factor.second < 0 && is_compound(factor.first); });
  });
}

Term operator*(const Term& a, const Term& b) { return {a.coefficient * b.coefficient, a.monomial * b.monomial}; }

Term whole_power(const Term& term, const Rational& n) {
  if (term.coefficient == 0 && n < 0) throw Undefined("division by 0");
  if (const auto power = exact_power(term.coefficient, n)) return {*power, raised(term.monomial, n)};
  return {*exact_power(term.coefficient.sign(), n), raised(term.monomial, n) * Monomial{{abs(term.coefficient), n}}};
}

}  // namespace

const Poly& Algebra::normal(const Expr& e) {
  if (const auto known = normal_.find(e); known != normal_.end()) return known->second;
  checkpoint();
  Poly p = convert(e);
  return normal_.emplace(e, std::move(p)).first->second;
}

Poly Algebra::convert(const Expr& e) {
  Poly total;
  switch (e.kind()) {
    case Kind::Number:
      return constant(e.number());
    case Kind::Symbol:
    case Kind::Pi:
      return single(e);
    case Kind::Named:
      return normal(unfold(e));
    case Kind::Neg:
      return scaled(normal(e[0]), -1);
    case Kind::Div:
      return product(normal(e[0]), normal(Expr::node(Kind::Pow, {e[1], -1})));
    case Kind::Call:
      return call(e.function(), normal(e[0]), normal(e.args().back()));
    case Kind::Sum:
      return sum(e);
    case Kind::Integral:
      return integral(e);
    case Kind::Pow:
      if (e[1].is(Kind::Number) && e[1].number() < 0 && is_integer(e[1].number()) && e[0].is(Kind::Pow) &&
          e[0][1].is(Kind::Number) && is_integer(e[0][1].number())) {
        return power(normal(e[0][0]),
                     e[0][1].number() * e[1].number());  // not multiplied out only to be factored again
      }
      return general_power(normal(e[0]), normal(e[1]));
    case Kind::Add:
      for (const Expr& term : e.args()) add_to(total, normal(term));
      break;
    case Kind::Mul:
      total = normal(e[0]);
      for (std::size_t i = 1; i < e.args().size(); ++i) total = product(total, normal(e[i]));
      break;
  }
  return total;
}

Poly Algebra::product(const Poly& a, const Poly& b) {
  Poly total;
  for (const auto& [left, x] : a) {
    checkpoint();
    for (const auto& [right, y] : b) {
      if (bit_size(x) + bit_size(y) > 4 * kMaxExactBits || total.size() > kMaxTerms) {
        throw TooLarge(fmt::format("multiplied out, an expression passes the limit of {} terms or {} bits", kMaxTerms,
                                   4 * kMaxExactBits));
      }
      Term term{x * y, left * right};
      if (std::ranges::any_of(term.monomial, [](const auto& f) {
            return f.first.is(Kind::Number) || (is_compound(f.first) && f.second >= 1);
          })) {
        add_to(total, expanded(term));
      } else {
        const auto place = total.try_emplace(std::move(term.monomial)).first;
        place->second += term.coefficient;
        if (place->second.is_zero()) total.erase(place);
      }
    }
  }
  return total;
}

Poly Algebra::expanded(const Term& term) {
  if (term.coefficient == 0) return {};
  Term kept{term.coefficient};
  std::vector<Poly> parts;
  for (const auto& [atom, exponent] : term.monomial) {
    Rational left = exponent;
    if (atom.is(Kind::Number)) {
      if (const auto power = exact_power(atom.number(), floor(exponent))) {
        kept.coefficient *= *power;
        left -= floor(exponent);
      }
    } else if (is_compound(atom) && exponent >= 1 && is_worth_expanding(normal(atom), floor(exponent))) {
      parts.push_back(power(normal(atom), floor(exponent)));
      left -= floor(exponent);
    }
    if (left != 0) kept.monomial.emplace_back(atom, left);
  }
  Poly result{{std::move(kept.monomial), kept.coefficient}};
  for (const Poly& part : parts) result = product(result, part);
  return result;
}

Poly Algebra::power(const Poly& base, const Rational& exponent) {
  if (exponent == 0) return constant(1);
  if (exponent == 1) return base;
  if (!is_integer(exponent)) return root(base, exponent);
  if (base.size() <= 1 || exponent < 0 || !is_worth_expanding(base, exponent))
    return expanded(whole_power(factor(base), exponent));
  Poly result = base;
  for (Rational n = 1; n < exponent; ++n) result = product(result, base);
  return result;
}

// p = content * rest, where `rest` has coprime integer coefficients and no negative exponent.
Term Algebra::content(const Poly& p, Poly& rest) {
  Term common;
  for (const Expr& atom : atoms_of(p)) {
    Rational least = exponent_of(p.begin()->first, atom);
    for (const auto& term : p) least = std::min(least, exponent_of(term.first, atom));
    if (least != 0) common.monomial.emplace_back(atom, least);
  }
  rest = common.monomial.empty() ? p : product(p, {{raised(common.monomial, -1), 1}});
  Integer above = 0, below = 1;
  for (const auto& [monomial, coefficient] : rest) {
    above = gcd(above, numerator(coefficient));
    below = lcm(below, denominator(coefficient));
  }
  common.coefficient = Rational(above) / Rational(below);
  for (auto& term : rest) term.second /= common.coefficient;
  return common;
}

// Of p and -p, the atom is the one that is not negative, if that is plain, so that roots and logarithms share it.
Term Algebra::as_atom(const Poly& p) {
  if (p.size() <= 1) return p.empty() ? Term{0} : Term{p.begin()->second, p.begin()->first};
  const int lead = p.rbegin()->second.sign();
  const Expr atom = to_expr(scaled(p, lead));
  if (!implies(facts_.sign(atom), Sign::NonPositive)) return {lead, {{atom, 1}}};
  return {-lead, {{to_expr(scaled(p, -lead)), 1}}};
}

const Term& Algebra::factor(const Poly& p) {
  if (const auto known = factored_.find(p); known != factored_.end()) return known->second;
  Term term = factored(p);
  return factored_.emplace(p, std::move(term)).first->second;
}

Term Algebra::factored(const Poly& p) {
  if (p.size() <= 1) return as_atom(p);
  Poly rest;
  Term result = content(p, rest);
  const auto is_linear = [](const auto& term) {
    return term.first.empty() || (term.first.size() == 1 && term.first[0].second == 1);
  };
  if (rest.size() <= 1 || std::ranges::all_of(rest, is_linear)) return result * as_atom(rest);

  // Each atom's smallest root is one variable of an ordinary polynomial.
  const std::vector<Expr> atoms = atoms_of(rest);
  std::vector<Integer> roots(atoms.size(), 1);
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    for (const auto& term : rest) roots[i] = lcm(roots[i], denominator(exponent_of(term.first, atoms[i])));
  }
  IntegerPolynomial whole;
  for (const auto& [monomial, coefficient] : rest) {
    std::vector<unsigned long> exponents;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      const auto exponent = small_integer(exponent_of(monomial, atoms[i]) * roots[i], 1L << 20);
      if (!exponent || *exponent < 0) return result * as_atom(rest);
      exponents.push_back(*exponent);
    }
    whole.emplace_back(std::move(exponents), numerator(coefficient));
  }
  const auto leading = [](const IntegerPolynomial& q) { return Rational(std::ranges::max_element(q)->second); };
  result.coefficient *= leading(whole);
  for (const auto& [irreducible, multiplicity] : irreducible_factors(whole)) {
    Poly part;
    for (const auto& [exponents, coefficient] : irreducible) {
      Term term{coefficient};
      for (std::size_t i = 0; i < atoms.size(); ++i) {
        if (exponents[i] != 0) term.monomial.emplace_back(atoms[i], Rational(exponents[i]) / roots[i]);
      }
      add_to(part, expanded(term));
    }
    result = result * whole_power(Term{1 / leading(irreducible)} * as_atom(part), multiplicity);
  }
  return result;
}

Expr Algebra::simplified(const Poly& p) {
  if (!has_compound_denominator(p)) return to_expr(p);
  const Term whole = factor(p);
  Term above{numerator(whole.coefficient)}, below{denominator(whole.coefficient)};
  for (const auto& [atom, exponent] : whole.monomial)
    (exponent > 0 ? above : below).monomial.emplace_back(atom, abs(exponent));
  return to_expr(expanded(above)) / to_expr(below);
}

bool Algebra::is_zero(const Poly& p) {
  if (p.size() <= 1) return p.empty();
  Poly rest;
  if (has_compound_denominator(p)) return content(p, rest).coefficient == 0;
  return false;
}

}  // namespace regret
