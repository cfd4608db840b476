#include <algorithm>

#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/prover/search/standard.hpp"
#include "regretcheck/prover/search/tactics/tactics.hpp"

namespace regret::tactic {
namespace {

std::vector<Fact> without(std::vector<Fact> facts, const Fact& fact) {
  std::erase(facts, fact);
  return facts;
}

// The multiples of `e` that cancel a term or an atom that it shares with f.
std::set<Expr> cancelling_weights(Situation& s, const Expr& e) {
  const Poly& h = s.algebra.normal(e);
  std::set<Expr> weights;
  for (const auto& [monomial, coefficient] : h) {
    if (const auto shared = s.terms.find(monomial); shared != s.terms.end() && !monomial.empty())
      weights.insert(shared->second / coefficient);
  }
  for (const Expr& atom : atoms_of(h)) {
    const auto is_atom = [&](const Expr& other) { return other == atom; };
    const auto in_f = collect(s.terms, is_atom), in_h = collect(h, is_atom);
    const Monomial& top = in_h.rbegin()->first;
    if (atom.is_closed() || !in_f.contains(top) || in_h.size() > 2) continue;
    const Poly& divisor = in_h.at(top);
    if (!allows(s.algebra.sign(divisor), Sign::Zero))
      weights.insert(s.algebra.simplify(to_expr(in_f.at(top)) / to_expr(divisor)));
  }
  return weights;
}

// f = weight * fact + rest.
void subtract(Situation& s, const Fact& fact) {
  std::set<Expr> weights = cancelling_weights(s, fact.e);
  // A fact such as x >= 2*a*ln(a) is often spent by halves, and what is left then holds without it.
  const bool by_halves = fact.e.contains(Function::Ln) && s.goal.facts.integers().empty();
  for (const Expr& weight : by_halves ? std::set(weights) : std::set<Expr>()) weights.insert(weight / 2);
  for (const Expr& weight : weights) {
    if (fact.sign != Sign::Zero && s.side_of(weight) <= 0 && !s.region.samples().empty()) continue;
    const Expr rest = s.algebra.simplify(s.f - weight * fact.e);
    const bool lends_strictness = fact.sign == Sign::Positive && s.algebra.sign(weight) == Sign::Positive;
    rule::Combine step{Expr::node(Kind::Add, {rest, Expr::node(Kind::Mul, {weight, fact.e})}),
                       {{rest, lends_strictness ? Sign::NonNegative : s.wanted()}}};
    if (fact.sign != Sign::Zero) step.parts.push_back({weight, Sign::NonNegative});
    // A fact about a sum or a factorial has done its work once that is cancelled.
    const bool spent = (fact.e.contains(Kind::Sum) || fact.e.contains(Function::Factorial)) &&
                       !rest.contains(Kind::Sum) && !rest.contains(Function::Factorial);
    std::vector<Fact> kept = s.goal.facts.list();
    std::erase_if(
        kept, [](const Fact& other) { return other.e.contains(Kind::Sum) || other.e.contains(Function::Factorial); });
    if (by_halves) s.propose(-1, chain({step, rule::Restate{without(s.goal.facts.list(), fact)}}));
    s.propose(spent ? 0.2 : 1, spent ? chain({step, rule::Restate{kept}}) : Plan{step});
  }
}

// Turns a fact such as sqrt(T) >= m into a bound on the variable, T >= m^2.
void solve_for(Situation& s, const Fact& fact, const std::string& x) {
  const auto slope = derivative(fact.e, x);
  if (!slope || fact.sign == Sign::NonZero) return;
  Algebra others(Facts(without(s.goal.facts.list(), fact), s.goal.facts.integers()));
  for (const Expr& root : roots(fact.e, x, others)) {
    const Expr variable = Expr::symbol(x);
    const int side = fact.sign == Sign::Zero ? 1 : s.side_of(variable - root);
    if (side == 0) continue;
    const Fact bound{others.simplify(side * (variable - root)), fact.sign};
    std::vector<Fact> kept = without(s.goal.facts.list(), fact);
    kept.push_back(bound);
    // The bound is usually the fact itself, through the function that x stands under.
    Plan reason;
    for (const auto& [monomial, coefficient] : s.algebra.normal(fact.e)) {
      const Monomial own = separate(monomial, x).first;
      if (own.size() != 1) continue;
      using Map = rule::Through::Map;
      const Expr above = side > 0 ? variable : root, below = side > 0 ? root : variable;
      if (own[0].first == variable) reason.step = rule::Through{Map::Power, abs(own[0].second), above, below};
      if (own[0].first == ln(variable) && own[0].second == 1) reason.step = rule::Through{Map::Ln, 1, above, below};
      if (own[0].first == exp(variable)) reason.step = rule::Through{Map::Exp, 1, above, below};
    }
    const bool rounds =
        fact.sign == Sign::Positive && fact.e.contains(Function::Ln) && s.algebra.is_whole(s.algebra.normal(bound.e));
    const double cost = rounds ? -0.3 : s.f.depends_on(x) ? 0.9 : 1.3;
    s.propose(cost, Plan{rule::Cut{bound}, {{rule::Restate{kept}}, reason}});
    if (reason.step) s.propose(cost + 1.5, Plan{rule::Cut{bound}, {{rule::Restate{kept}}}});
  }
}

// Keeps of the hard facts only the ranges that they give to the target's variables.
void let_go(Situation& s) {
  std::vector<Fact> kept;
  const auto in_target = [&](const std::string& name) { return s.f.depends_on(name); };
  for (const Fact& fact : s.goal.facts.list()) {
    if (is_simple(fact) && std::ranges::all_of(fact.e.symbols(), in_target)) kept.push_back(fact);
  }
  if (kept.size() == s.goal.facts.list().size()) return;
  for (const std::string& name : s.f.symbols()) {
    for (const Expr& x : {Expr::symbol(name), -Expr::symbol(name)}) {
      const auto bound = s.goal.facts.range(x).lower;
      if (!bound) continue;
      const Rational plain = bit_size(bound->value) < 40
                                 ? bound->value
                                 : simplest_between(bound->value - abs(bound->value) / 1000, bound->value);
      kept.push_back({x - plain, bound->strict ? Sign::Positive : Sign::NonNegative});
    }
  }
  s.propose(0.1, rule::Restate{kept});
}

// From a hint's instance back to the lemma: its conditions are shown, and then its values are named, largest first.
Plan generalised(const Hint& hint) {
  std::vector<std::pair<std::string, Expr>> named;
  Bindings plain;
  for (const auto& [name, value] : hint.values) {
    // A variable that keeps its name lets the lemma's own lemmas apply.
    if (value.is_closed() || value.is(Kind::Symbol)) {
      plain.emplace(name, value);
    } else {
      named.emplace_back(name, value);
    }
  }
  std::ranges::stable_sort(named, std::greater(), [](const auto& entry) { return entry.second.size(); });
  std::vector<Step> steps;
  std::vector<Fact> conditions;
  for (const Fact& fact : hint.goal.facts.list()) {
    steps.emplace_back(rule::Cut{{substitute(fact.e, hint.values), fact.sign}});
    conditions.push_back({substitute(fact.e, plain), fact.sign});
  }
  for (const auto& [name, value] : named) steps.emplace_back(rule::Change{value, Expr::symbol(name), name, value});
  steps.emplace_back(rule::Restate{conditions});
  return chain(steps);
}

void subtract(Situation& s, const Hint& hint) {
  const Fact instance{substitute(hint.goal.target.e, hint.values), hint.goal.target.sign};
  const auto is_here = [&](const std::string& name) { return std::ranges::count(s.region.variables, name) > 0; };
  if (!std::ranges::all_of(instance.e.symbols(), is_here) || s.algebra.normal(instance.e).empty()) return;
  const int side = implies(instance.sign, Sign::NonNegative) ? 1 : -1;
  for (const Expr& weight : cancelling_weights(s, instance.e)) {
    if (instance.sign != Sign::Zero && s.side_of(weight) != side) continue;
    const Expr rest = s.algebra.simplify(s.f - weight * instance.e);
    const bool lends_strictness = !allows(instance.sign, Sign::Zero) && s.wanted() == Sign::Positive;
    rule::Combine step{Expr::node(Kind::Add, {rest, Expr::node(Kind::Mul, {weight, instance.e})}),
                       {{rest, lends_strictness ? Sign::NonNegative : s.wanted()}, instance}};
    if (instance.sign != Sign::Zero)
      step.parts.push_back({weight, sign_of(side) | only_if(!lends_strictness, Sign::Zero)});
    // The fewer functions that a lemma leaves, the likelier it is to be the right one.
    const auto functions_in = [&](const Expr& e) {
      return std::ranges::count_if(atoms_of(s.algebra.normal(e)), [](const Expr& atom) {
        return !atom.is_closed() && (atom.is(Kind::Call) || atom.is(Kind::Sum));
      });
    };
    const auto gained = functions_in(s.f) - functions_in(rest);
    s.propose(gained > 0 ? -2 : gained == 0 ? -0.2 : 1, Plan{step, {{}, generalised(hint)}});
    s.propose(1.5, step);
  }
}

}  // namespace

void lemmas(Situation& s) {
  if (s.wanted() == Sign::NonZero) return;
  for (const Hint& hint : s.hints) {
    if (hint.goal.target.sign != Sign::NonZero) if_possible([&] { subtract(s, hint); });
  }
}

void hypotheses(Situation& s) {
  const std::vector<Fact>& facts = s.goal.facts.list();
  let_go(s);
  // An integer is at least 0 as soon as it is above -1.
  if (s.wanted() == Sign::NonNegative && s.algebra.is_whole(s.terms) && !std::ranges::all_of(facts, is_simple))
    s.propose(-0.3, chain({rule::Cut{{s.f + 1, Sign::Positive}}, rule::Round{s.f}}));
  for (std::size_t i = 0; i < facts.size(); ++i) {
    const Fact& fact = facts[i];
    if (is_simple(fact)) continue;
    if (s.region.samples().empty()) {
      // The region looks empty: the other facts should deny this one.
      s.propose(0.5, Plan{rule::Cut{{fact.e, ~fact.sign}}, {{}, {rule::Restate{without(facts, fact)}}}});
    }
    if (s.wanted() != Sign::NonZero && fact.sign != Sign::NonZero) subtract(s, fact);
    if (fact.sign != Sign::Zero && !s.f.is_closed())
      s.propose(is_simple(s.goal.target) ? 0.6 : 2.5, rule::Contrapose{i});
    for (const std::string& x : fact.e.symbols()) {
      const auto line = as_line(s.algebra.normal(fact.e), x);
      if (!line) {
        solve_for(s, fact, x);
      } else if (const Sign slope = s.algebra.sign(line->first); allows(slope, Sign::Zero)) {
        s.split(1.5, {to_expr(line->first), allows(slope, Sign::Positive) ? Sign::Positive : Sign::Negative});
      }
    }
  }
}

}  // namespace regret::tactic
