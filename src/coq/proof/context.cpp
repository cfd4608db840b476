#include "regretcheck/coq/proof/context.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/explain.hpp"
#include "regretcheck/prover/kernel/rules.hpp"
#include "regretcheck/prover/search/search.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::coq {
namespace {

Facts extended(const Facts& facts, const std::vector<Clue>& clues, const std::map<std::string, Lazy>& whole) {
  std::set<std::string> integers = facts.integers();
  for (const auto& [name, why] : whole) integers.insert(name);
  Facts all(facts.list(), integers);
  for (const Clue& clue : clues) all = all.with(clue.fact);
  return all;
}

Facts without(const Facts& facts, const std::string& variable) {
  std::vector<Fact> list = facts.list();
  std::erase_if(list, [&](const Fact& fact) { return fact.e.depends_on(variable); });
  std::set<std::string> integers = facts.integers();
  integers.erase(variable);
  return Facts(list, integers);
}

// By the signs of e, of its normal form, and of that in factors.
Lemma by_forms(Context& context, const Fact& fact) {
  Sign together = Sign::Any;
  std::vector<std::pair<Expr, Estimate>> forms;
  for (int kind = 0; kind < 3; ++kind) {
    Algebra& algebra = context.algebra;
    const Expr form = kind == 0   ? fact.e
                      : kind == 1 ? to_expr(algebra.normal(fact.e))
                                  : to_expr(algebra.factor(algebra.normal(fact.e)));
    const Estimate known = estimate(context, form);
    if (implies(known.sign, fact.sign)) {
      if (Lemma lemma = attempt([&] { return restated(context, known.why(), fact); })) return lemma;
    } else if (!implies(together, known.sign)) {
      together = together & known.sign;
      forms.emplace_back(form, known);
    }
  }
  if (!implies(together, fact.sign)) return nullptr;
  std::vector<Lemma> signs;
  signs.reserve(forms.size());
  for (const auto& [form, known] : forms) signs.push_back(restated(context, known.why(), {fact.e, known.sign}));
  return solved(says(fact), "lra", signs, {fact.e});
}

// From a clue with the same factors but for some of known sign: xy > 0 and x >= 0 give y > 0.
Lemma by_ratio(Context& context, const Fact& fact, const Clue& clue) {
  Algebra& algebra = context.algebra;
  const Term own = algebra.factor(algebra.normal(fact.e)), other = algebra.factor(algebra.normal(clue.fact.e));
  const auto shared = [&](const auto& factor) {
    return factor.second < 0 || exponent_of(other.monomial, factor.first) > 0;
  };
  if (own.coefficient == 0 || other.coefficient == 0 || !std::ranges::all_of(own.monomial, shared)) return nullptr;
  const Term ratio{other.coefficient / own.coefficient, other.monomial * raised(own.monomial, -1)};
  const Expr cofactor = to_expr(ratio);
  const Estimate of_cofactor = estimate(context, cofactor), of_own = estimate(context, fact.e);
  const auto is_excluded = [&](Sign sign) {
    return !allows(of_own.sign & ~fact.sign, sign) || !allows(sign * of_cofactor.sign, clue.fact.sign);
  };
  if (!std::ranges::all_of(std::array{Sign::Negative, Sign::Zero, Sign::Positive}, is_excluded)) return nullptr;
  const Lemma product = restated(context, clue.why(), {times(fact.e, cofactor), clue.fact.sign});
  return solved(says(fact), "products", {product, of_cofactor.why(), of_own.why()}, {fact.e, cofactor});
}

Lemma first_evident(Context& context, const Fact& fact) {
  for (const Clue& clue : context.clues) {
    if (clue.fact.e != fact.e || !implies(clue.fact.sign, fact.sign)) continue;
    if (Lemma lemma = attempt([&] { return restated(context, clue.why(), fact); })) return lemma;
  }
  if (Lemma lemma = attempt([&] { return by_forms(context, fact); })) return lemma;
  if (const Lemma absurdity = attempt([&] { return contradiction(context); }))
    return applied(says(fact), "from_falsity", {absurdity});
  for (const Clue& clue : context.clues) {
    if (Lemma lemma = attempt([&] { return by_ratio(context, fact, clue); })) return lemma;
  }
  return nullptr;
}

// What was plain under facts that a step has since dropped.
Lemma from_outside(const Context& context, const Fact& fact) {
  if (context.parent == nullptr || fact.e.depends_on(context.rebound)) return nullptr;
  Context& outer = *context.parent;
  const auto known = outer.required.find({fact.e, fact.sign});
  Lemma lemma = known != outer.required.end() ? known->second : evident(outer, fact);
  if (!lemma) lemma = from_outside(outer, fact);
  return lemma && !context.rebound.empty() ? imported(context.rebound, lemma) : lemma;
}

Lemma by_search(Context& context, const Fact& fact) {
  constexpr int kMostSteps = 400;
  constexpr std::size_t kDeepest = 3;
  const Goal goal{context.algebra.facts(), fact};
  std::vector<Goal>& searching = context.effort.searching;
  if (searching.size() >= kDeepest || std::ranges::count(searching, goal) > 0) return nullptr;
  Search::Memory memory;
  Search search(goal, memory, [](const Bindings&) {});
  for (int steps = 0; steps < kMostSteps && search.advance();) ++steps;
  const std::optional<Derivation> derivation = search.derivation();
  if (!derivation) return nullptr;
  searching.push_back(goal);
  Lemma lemma = attempt([&] { return replay(context, *derivation); });
  searching.pop_back();
  return lemma;
}

Lemma whole_by_form(Context& context, const Expr& e) {
  const Formula states = Formula::predicate("whole", {e});
  const auto operand = [&](std::size_t i) { return whole(context, e[i]); };
  if (e.is(Kind::Number) && is_integer(e.number()))
    return applied(states, fmt::format("whole_number ({})%Z", to_string(e.number())));
  if (e.is(Kind::Symbol) && context.whole_variables.contains(e.name())) return context.whole_variables.at(e.name())();
  if (e.is(Kind::Neg)) return applied(states, "whole_opposite", {operand(0)});
  if (e.is(Kind::Add) || e.is(Kind::Mul)) {
    if (e.args().size() == 1) return applied(states, "$0", {operand(0)});
    const Expr front = e.args().size() == 2 ? e[0] : e.with({e.args().begin(), e.args().end() - 1});
    return applied(states, e.is(Kind::Add) ? "whole_plus" : "whole_times",
                   {whole(context, front), operand(e.args().size() - 1)});
  }
  if (is_plain_power(e) && e[1].number() >= 0)
    return applied(states, "whole_pow " + to_string(e[1].number()), {operand(0)});
  if (e.is(Kind::Pow))
    return applied(states, "whole_power", {operand(0), operand(1), require(context, {e[1], Sign::NonNegative})});
  if (e.is(Function::Floor) || e.is(Function::Ceil)) return applied(states, "whole_number _");
  if (e.is(Function::Step)) return applied(states, "whole_step _");
  if (e.is(Function::Factorial)) return applied(states, "whole_factorial _");
  return nullptr;
}

// exp(n ln 2) as 2^n.
Expr with_powers(Context& context, Expr e) {
  for (const Expr& node : subterms(e)) {
    if (!node.is(Function::Exp)) continue;
    std::vector<Expr> powers;
    for (const Expr& log : subterms(node[0])) {
      if (!log.is(Function::Ln) || !log[0].is(Kind::Number)) continue;
      Poly exponent;
      for (const auto& [monomial, coefficient] : context.algebra.normal(node[0])) {
        if (exponent_of(monomial, log) == 1) exponent.emplace(monomial * Monomial{{log, -1}}, coefficient);
      }
      powers.push_back(raise(log[0], to_expr(exponent)));
    }
    if (!powers.empty()) e = replace(e, node, multiply(powers));
  }
  return e;
}

}  // namespace

Context::Context(Context& parent, const std::vector<Clue>& more, const std::map<std::string, Lazy>& more_whole)
    : effort(parent.effort),
      parent(&parent),
      algebra(extended(parent.algebra.facts(), more, more_whole)),
      clues(more),
      whole_variables(parent.whole_variables) {
  clues.insert(clues.end(), parent.clues.begin(), parent.clues.end());
  whole_variables.insert(more_whole.begin(), more_whole.end());
}

Context::Context(Context& parent, const Goal& goal)
    : effort(parent.effort), parent(&parent), algebra(goal.facts), whole_variables(parent.whole_variables) {
  for (const Fact& fact : goal.facts.list()) {
    const auto known = std::ranges::find(parent.clues, fact, &Clue::fact);
    clues.push_back(known != parent.clues.end() ? *known
                                                : Clue{fact, Lazy([&parent, fact] { return require(parent, fact); })});
  }
  for (const Clue& clue : parent.clues) {
    const auto is_relevant = [&](const std::string& name) { return mentions(goal, name); };
    const bool learnt = std::ranges::count(parent.algebra.facts().list(), clue.fact) == 0;
    if (learnt && std::ranges::all_of(clue.fact.e.symbols(), is_relevant)) learn(clue);
  }
}

Context::Context(Context& parent, const std::string& variable)
    : effort(parent.effort), parent(&parent), rebound(variable), algebra(without(parent.algebra.facts(), variable)) {
  const auto inside = [&](const Lazy& why) { return Lazy([=] { return imported(variable, why()); }); };
  for (const Clue& clue : parent.clues) {
    if (!clue.fact.e.depends_on(variable)) clues.push_back({clue.fact, inside(clue.why)});
  }
  for (const auto& [name, why] : parent.whole_variables) {
    if (name != variable) whole_variables.emplace(name, inside(why));
  }
}

void Context::learn(Clue clue) {
  if (implies(algebra.facts().sign(clue.fact.e), clue.fact.sign) ||
      std::ranges::count(clues, clue.fact, &Clue::fact) > 0)
    return;
  clues.push_back(std::move(clue));
  estimates = term_estimates = {};
  std::erase_if(shown, [](const auto& entry) { return !entry.second; });
}

Expr Context::new_variable() const { return Expr::symbol(own_variable(++effort.variables)); }

Lemma evident(Context& context, const Fact& fact) {
  checkpoint();
  const auto [place, added] = context.shown.try_emplace({fact.e, fact.sign});
  if (added) place->second = first_evident(context, fact);
  return place->second;
}

Lemma require(Context& context, const Fact& fact) {
  if (Lemma lemma = evident(context, fact)) return lemma;
  const auto [place, added] = context.required.try_emplace({fact.e, fact.sign});
  Lemma& lemma = place->second;
  if (added) lemma = from_outside(context, fact);
  if (added && !lemma) lemma = attempt([&] { return by_search(context, fact); });
  if (!lemma) throw Undecided(fmt::format("found no proof for Coq that {}", to_string(fact)));
  return lemma;
}

Lemma restated(Context& context, const Lemma& lemma, const Fact& fact) {
  if (lemma->states == says(fact)) return lemma;
  if (lemma->states == Formula::falsity()) return applied(says(fact), "from_falsity", {lemma});
  const Expr e = fact_of(lemma).e;
  if (e == fact.e) return solved(says(fact), "lra", {lemma}, {e});
  return solved(says(fact), "lra", {lemma, equal(context, fact.e, e)}, {fact.e, e});
}

Lemma by_cases(Context& context, const Fact& fact, const std::function<Lemma(Context&, bool)>& prove) {
  std::vector<Lemma> cases;
  for (const bool holds : {true, false}) {
    const Fact supposed{fact.e, holds ? fact.sign : ~fact.sign};
    const Lemma assumption = assumed(says(supposed));
    Context inner(context, {Clue{supposed, assumption}});
    cases.push_back(discharged({assumption}, prove(inner, holds)));
  }
  const Formula either{.type = Formula::Type::Or, .parts = {cases[0]->states.parts[0], cases[1]->states.parts[0]}};
  return applied(cases[0]->states.parts[1], "either_way", {solved(either, "lra", {}, {fact.e}), cases[0], cases[1]});
}

Lemma for_every(Context& context, const std::string& x, bool is_whole, const std::vector<Fact>& facts,
                const std::function<Lemma(Context&)>& prove) {
  std::vector<Lemma> assumptions;
  std::vector<Clue> clues;
  std::map<std::string, Lazy> integers;
  if (is_whole) integers.emplace(x, assumptions.emplace_back(assumed(Formula::predicate("whole", {Expr::symbol(x)}))));
  clues.reserve(facts.size());
  for (const Fact& fact : facts) clues.push_back({fact, assumptions.emplace_back(assumed(says(fact)))});
  Context bound(context, x);
  Context inner(bound, clues, integers);
  return generalised(x, false, discharged(assumptions, prove(inner)));
}

Lemma whole(Context& context, const Expr& e) {
  if (Lemma lemma = attempt([&] { return whole_by_form(context, e); })) return lemma;
  const Poly& p = context.algebra.normal(e);
  const Expr form = with_powers(context, to_expr(p));
  const Lemma lemma = form != e && context.algebra.is_whole(p) ? whole_by_form(context, form) : nullptr;
  if (!lemma) throw Undecided(fmt::format("found no proof for Coq that {} is an integer", excerpt(e)));
  return applied(Formula::predicate("whole", {e}), "whole_equal", {equal(context, e, form), lemma});
}

}  // namespace regret::coq
