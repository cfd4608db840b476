#include "regretcheck/coq/proof/logic.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/coq/proof/context.hpp"
#include "regretcheck/coq/statement.hpp"

namespace regret::coq {
namespace {

using enum Formula::Type;

Formula without_names(Formula formula) {
  if (formula.type == Defined) {
    const Expr& use = formula.terms[0];
    return without_names(replaced(definedness_of(*use.definition()), images_of_parameters(use)));
  }
  for (Expr& term : formula.terms) term = unfolded(term);
  for (Formula& part : formula.parts) part = without_names(part);
  return formula;
}

// As the prover has it: see `replaced`.
Expr unmarked(const Expr& e) {
  if (e.is(Kind::Add) && e.args().size() == 1) return e[0];
  std::vector<Expr> args;
  for (const Expr& arg : e.args()) args.push_back(unmarked(arg));
  return e.with(std::move(args));
}

Formula valued(const Formula& formula, bool truth) { return truth ? formula : Formula::negation(formula); }

// All but the first part of a conjunction or disjunction.
Formula rest_of(Formula formula) {
  formula.parts.erase(formula.parts.begin());
  return formula.parts.size() == 1 ? formula.parts[0] : formula;
}

// That a comparison has a truth value: about its two sides as written, and as the prover says it.
struct Comparison {
  Comparison(const Formula& formula, bool truth)
      : written{formula.terms[0] - formula.terms[1], signs_for(truth ? formula.relation : negated(formula.relation))},
        fact{unmarked(formula.terms[0]) - unmarked(formula.terms[1]), written.sign} {}

  Fact written, fact;
};

class Logic {
 public:
  explicit Logic(const Decision& decision) : decision_(decision) {}

  /// The formula, or its negation.
  Lemma prove(Context& context, const Formula& formula, bool truth) const {
    const Formula states = valued(formula, truth);
    switch (formula.type) {
      case Compare: {
        const Comparison comparison(formula, truth);
        return linear(states, {restated(context, establish(context, comparison.fact), comparison.written)});
      }
      case Not:
        return truth ? prove(context, formula.parts[0], false)
                     : applied(states, "not_not", {prove(context, formula.parts[0], true)});
      case Implies:
        if (truth) return assuming(context, formula.parts[0], true, formula.parts[1], true);
        return applied(states, "not_implies",
                       {prove(context, formula.parts[0], true), prove(context, formula.parts[1], false)});
      case Forall:
        return truth ? for_all(context, formula) : at_witness(context, formula);
      case Predicate:
        return integrable(context, Expr::binding(Kind::Integral, formula.variable, formula.terms[1], formula.terms[2],
                                                 formula.terms[0]));
      default:
        return junction(context, formula, truth);
    }
  }

 private:
  using Then = std::function<Lemma(Context&)>;

  Lemma establish(Context& context, const Fact& fact) const {
    const std::vector<Fact>& known = context.algebra.facts().list();
    const auto is_known = [&](const Fact& needed) { return std::ranges::count(known, needed) > 0; };
    const auto fits = [&](const Derivation& derivation) {
      return derivation.goal.target == fact && std::ranges::all_of(derivation.goal.facts.list(), is_known);
    };
    const std::vector<Derivation> none;
    const std::vector<Derivation>& derivations = decision_.proof ? decision_.proof->derivations : none;
    const auto found = std::ranges::find_if(derivations, fits);
    const Lemma lemma = found != derivations.end() ? replay(context, *found) : require(context, fact);
    context.learn({fact, lemma});
    return lemma;
  }

  Lemma junction(Context& context, const Formula& formula, bool truth) const {
    const Formula states = valued(formula, truth);
    if (formula.parts.empty()) return applied(states, "trivially");
    const Formula& first = formula.parts[0];
    if (formula.parts.size() == 1) return prove(context, first, truth);
    if ((formula.type == And) == truth)
      return applied(states, truth ? "both" : "neither",
                     {prove(context, first, truth), prove(context, rest_of(formula), truth)});
    if (first.type == Compare && evident(context, Comparison(first, truth).fact))
      return applied(states, truth ? "or_first" : "not_first", {prove(context, first, truth)});
    return applied(states, truth ? "or_else" : "not_both", {assuming(context, first, !truth, rest_of(formula), truth)});
  }

  Lemma for_all(Context& context, const Formula& formula) const {
    std::map<std::string, Lazy> integers;
    if (formula.integer)
      integers.emplace(formula.variable,
                       applied(Formula::predicate("whole", {Expr::symbol(formula.variable)}), "whole_number _"));
    Context bound(context, formula.variable);
    Context inner(bound, {}, integers);
    return generalised(formula.variable, formula.integer, prove(inner, formula.parts[0], true));
  }

  Lemma at_witness(Context& context, const Formula& formula) const {
    const Expr& value = decision_.witness.at(formula.variable);
    const Lemma fails = prove(context, replaced(formula.parts[0], {{Expr::symbol(formula.variable), value}}), false);
    if (formula.integer && !value.is(Kind::Number))
      return applied(Formula::negation(formula), "fun h'0 => ltac:(at_integer h'0 $0 $1)",
                     {fails, whole(context, value)});
    const std::string point = formula.integer ? fmt::format("({})%Z", to_string(value.number())) : "@0";
    return applied(Formula::negation(formula), fmt::format("fun h'0 => $0 (h'0 {})", point), {fails}, {value});
  }

  Lemma assuming(Context& context, const Formula& premise, bool truth, const Formula& conclusion, bool wanted) const {
    return assuming(context, premise, truth, valued(conclusion, wanted),
                    [&](Context& inner) { return prove(inner, conclusion, wanted); });
  }

  // premise -> goal, or with the premise's negation. It is read from left to right, into the regions of `obligations`.
  static Lemma assuming(Context& context, const Formula& premise, bool truth, const Formula& goal, const Then& then) {
    const Formula states{.type = Implies, .parts = {valued(premise, truth), goal}};
    if (premise.type == Compare) return assuming_comparison(context, premise, truth, goal, then);
    if (premise.type == Not)
      return truth ? assuming(context, premise.parts[0], false, goal, then)
                   : applied(states, "from_not_not", {assuming(context, premise.parts[0], true, goal, then)});
    if (premise.parts.empty()) return discharged({assumed(states.parts[0])}, then(context));
    const Formula& first = premise.parts[0];
    if (premise.parts.size() == 1) return assuming(context, first, truth, goal, then);
    const Formula rest = rest_of(premise);
    const bool goes_on = premise.type == And;
    const Lemma by_rest = assuming(context, first, goes_on, {.type = Implies, .parts = {valued(rest, truth), goal}},
                                   [&](Context& inner) { return assuming(inner, rest, truth, goal, then); });
    if (goes_on == truth) return applied(states, truth ? "from_both" : "from_neither", {by_rest});
    return applied(states, truth ? "from_either" : "from_not_both",
                   {assuming(context, first, truth, goal, then), by_rest});
  }

  static Lemma assuming_comparison(Context& context, const Formula& premise, bool truth, const Formula& goal,
                                   const Then& then) {
    const Lemma assumption = assumed(valued(premise, truth));
    const Comparison comparison(premise, truth);
    const Fact& fact = comparison.fact;
    const Lazy why([&] { return restated(context, linear(says(comparison.written), {assumption}), fact); });
    if (const Lemma denied = fact.e.is_closed() ? evident(context, {fact.e, ~fact.sign}) : nullptr)
      return discharged({assumption},
                        applied(goal, "from_falsity", {solved(Formula::falsity(), "lra", {why(), denied}, {fact.e})}));
    Context inner(context, {Clue{fact, why}});
    return discharged({assumption}, then(inner));
  }

  const Decision& decision_;
};

}  // namespace

Lemma proof_of(const Formula& statement, const Decision& decision) {
  Effort effort;
  Context context(effort);
  return Logic(decision).prove(context, without_names(statement), true);
}

}  // namespace regret::coq
