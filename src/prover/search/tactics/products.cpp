#include <algorithm>

#include "regretcheck/prover/search/tactics/tactics.hpp"

namespace regret::tactic {
namespace {

using Map = rule::Through::Map;

// Proposes comparing `part` with the opposite of the remaining terms.
void compare_part(Situation& s, const Poly& part, Map map, const Rational& exponent, double cost) {
  const Expr one = s.algebra.simplified(part), other = s.algebra.simplified(s.terms - part);
  if (one.is_zero() || other.is_zero()) return;
  const int side = s.side_of(one), other_side = s.side_of(other);
  if (map == Map::Exp || (side != 0 && side == -other_side)) {
    const bool first = side > 0 || map == Map::Exp;
    s.propose(cost, rule::Through{map, exponent, first ? one : other, s.algebra.simplify(first ? -other : -one)});
  } else if (side != 0 && side == other_side) {
    s.propose(0.3, rule::Combine{one + other, {{one, s.wanted()}, {other, Sign::NonNegative}}});
  } else if (side != 0 || other_side != 0) {
    s.split(cost + 0.3, {side == 0 ? one : other, side + other_side > 0 ? Sign::NonNegative : Sign::Positive});
  }
}

Poly terms_where(const Poly& p, const std::function<bool(const Monomial&, const Rational&)>& chosen) {
  Poly part = p;
  std::erase_if(part, [&](const auto& term) { return !chosen(term.first, term.second); });
  return part;
}

void through_powers(Situation& s) {
  for (const Expr& atom : atoms_of(s.terms)) {
    std::set<Rational> fractions;
    for (const auto& term : s.terms) {
      const Rational exponent = exponent_of(term.first, atom);
      if (!is_integer(exponent)) fractions.insert(exponent - floor(exponent));
    }
    if (fractions.size() != 1 || denominator(*fractions.begin()) > 12 || atom.is(Function::Exp)) continue;
    if (atom.is_closed() && !s.f.is_closed()) continue;
    const Poly rooted = terms_where(
        s.terms, [&](const Monomial& monomial, const Rational&) { return !is_integer(exponent_of(monomial, atom)); });
    compare_part(s, rooted, Map::Power, denominator(*fractions.begin()), is_compound(atom) ? 0.6 : 1.8);
  }
}

void through_logarithms(Situation& s) {
  const auto grows_fast = [](const Expr& atom) { return atom.is(Function::Exp) || atom.is(Function::Factorial); };
  const auto groups =
      collect(s.terms, [&](const Expr& atom) { return grows_fast(atom) && (!atom.is_closed() || s.f.is_closed()); });
  if (groups.size() == 2 || (s.terms.size() == 2 && !groups.empty())) {
    const Poly first = groups.size() == 2 ? s.algebra.product({{groups.begin()->first, 1}}, groups.begin()->second)
                                          : Poly{*s.terms.begin()};
    compare_part(s, first, Map::Ln, 1, groups.size() == 2 ? 0.6 : 1.0);
  } else if (groups.size() > 2) {
    // The largest exponential alone on one side.
    const auto largest =
        std::ranges::max_element(groups, {}, [](const auto& group) { return to_expr(Term{1, group.first}).size(); });
    compare_part(s, s.algebra.product({{largest->first, 1}}, largest->second), Map::Ln, 1, 1.0);
  }
}

void through_exponentials(Situation& s) {
  const auto is_logarithm = [](const Monomial& monomial) { return to_expr(Term{1, monomial}).is(Function::Ln); };
  bool some = false, all = true;
  for (const auto& [monomial, coefficient] : s.terms) {
    some = some || (is_logarithm(monomial) && (s.f.is_closed() || !monomial[0].first.is_closed()));
    all = all && (is_logarithm(monomial) || to_expr(Term{1, monomial}).is_closed());
  }
  if (!some) return;
  const Poly positive = terms_where(
      s.terms, [&](const Monomial& monomial, const Rational& c) { return is_logarithm(monomial) && c > 0; });
  compare_part(s,
               positive.empty()
                   ? terms_where(s.terms, [&](const Monomial& m, const Rational&) { return !is_logarithm(m); })
                   : positive,
               Map::Exp, 1, all ? 0.7 : 3.5);
}

}  // namespace

void factors(Situation& s) {
  const Term whole = s.algebra.factor(s.terms);
  if (whole.monomial.empty() || (whole.monomial.size() == 1 && whole.monomial[0].second == 1)) return;
  std::vector<Fact> parts;
  for (const auto& [atom, exponent] : whole.monomial) {
    const bool nonzero = exponent > 0 && !allows(s.wanted(), Sign::Zero);
    const bool signless = s.wanted() == Sign::NonZero || is_integer(exponent / 2) || !is_integer(exponent);
    const Sign known = s.goal.facts.sign(atom);
    if ((signless || is_one_sided(known)) && (!nonzero || !allows(known, Sign::Zero))) continue;
    const int side = s.side_of(atom);
    if (side == 0 && !signless) return s.split(0.3, {atom, Sign::NonNegative});
    parts.push_back({atom, side == 0 ? Sign::NonZero : sign_of(side) | only_if(!nonzero, Sign::Zero)});
  }
  const auto is_gain = [&](const auto& factor) { return !factor.first.is(Function::Exp) && !factor.first.is_closed(); };
  if (std::ranges::count_if(whole.monomial, is_gain) > 1 || parts.size() != 1 || s.f.is_closed() ||
      exponent_of(whole.monomial, parts[0].e) != 1) {
    s.propose(0.05, rule::Combine{to_expr(whole), parts});
  }
}

void both_sides(Situation& s) {
  if (s.wanted() == Sign::NonZero) {
    if (const int side = s.side_of(s.f)) s.propose(0, rule::Combine{s.f, {{s.f, sign_of(side)}}});
    return;
  }
  through_powers(s);
  through_logarithms(s);
  through_exponentials(s);
}

}  // namespace regret::tactic
