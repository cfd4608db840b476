// One function a rule, as in prover/kernel/rules.cpp. The premises that only say that something is defined are not
// replayed: such a fact is required where a lemma needs it.
#include <fmt/format.h>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/proof/context.hpp"
#include "regretcheck/prover/kernel/known.hpp"

namespace regret::coq {
namespace {

class Replay {
 public:
  Replay(Context& context, const Derivation& derivation)
      : context_(context), derivation_(derivation), target_(derivation.goal.target) {}

  Lemma operator()(const rule::Evident&) const {
    const Lemma lemma = evident(context_, target_);
    return lemma ? lemma : by_boxes(context_, derivation_.goal);
  }

  Lemma operator()(const rule::Enclose&) const { return by_boxes(context_, derivation_.goal); }

  Lemma operator()(const rule::Combine& step) const {
    std::vector<Clue> parts;
    parts.reserve(step.parts.size());
    for (std::size_t i = 0; i < step.parts.size(); ++i) parts.push_back({step.parts[i], premise(i)});
    Context inner(context_, parts);
    return restated(context_, require(inner, {step.form, target_.sign}), target_);
  }

  Lemma operator()(const rule::Cases& step) const {
    return by_cases(context_, step.fact,
                    [&](Context& inner, bool holds) { return replay(inner, derivation_.premises.at(holds ? 0 : 1)); });
  }

  Lemma operator()(const rule::Cut& step) const { return given({{step.fact, premise(1)}}); }

  Lemma operator()(const rule::Restate&) const { return premise(0); }

  Lemma operator()(const rule::Contrapose& step) const {
    const Fact& denied = derivation_.goal.facts.list().at(step.fact);
    return by_cases(context_, target_, [&](Context& inner, bool holds) {
      if (holds) return require(inner, target_);
      const Lemma absurdity =
          solved(Formula::falsity(), "lra", {require(context_, denied), replay(inner, derivation_.premises.at(0))},
                 {denied.e});
      return applied(says(target_), "from_falsity", {absurdity});
    });
  }

  Lemma operator()(const rule::Change& step) const {
    if (step.variable.empty()) return changed(context_, step, equal_by_facts(step.term, step.image), {}, {});
    const Expr v = Expr::symbol(step.variable);
    const auto meant = [&](const Expr& e) { return replaced(e, {{v, step.meaning}}); };
    const Lemma definition = assumed(equation(v, step.meaning));
    const auto of_variable = [&](const Formula& states, const Lemma& of_meaning) {
      return solved(states, "rewrite $0; exact $1", {definition, imported(step.variable, of_meaning)}, {});
    };
    std::vector<Clue> about;
    for (std::size_t i = 0; i < step.about.size(); ++i) {
      const Fact& fact = step.about[i];
      about.push_back({fact, Lazy([&, i] {
                         return of_variable(says(fact), restated(context_, premise(i + 1), {meant(fact.e), fact.sign}));
                       })});
    }
    const Lazy is_whole([&] { return of_variable(Formula::predicate("whole", {v}), whole(context_, step.meaning)); });
    std::map<std::string, Lazy> integers;
    if (derivation_.premises.at(0).goal.facts.integers().contains(step.variable))
      integers.emplace(step.variable, is_whole);
    Context bound(context_, step.variable);
    const Lemma equality = of_variable(equation(step.term, step.image), equal_by_facts(step.term, meant(step.image)));
    const Lemma general =
        generalised(step.variable, false, discharged({definition}, changed(bound, step, equality, about, integers)));
    return applied(says(target_), "$0 @0 same_term", {general}, {step.meaning});
  }

  Lemma operator()(const rule::Recall& step) const {
    const std::vector<Fact> facts = known_facts(step.term, context_.algebra);
    if (facts.empty()) return premise(0);
    if (step.term.is(Kind::Sum)) return given({{facts[0], applied(says(facts[0]), "below_basel")}});
    if (step.term.is(Function::Factorial))
      return given({robbins(step.term[0], facts[0], true), robbins(step.term[0], facts[1], false)});
    const Lemma bounds =
        applied(Formula::predicate(step.term.is(Function::Floor) ? "is_floor" : "is_ceil", {step.term[0], step.term}),
                step.term.is(Function::Floor) ? "floor_bounds" : "ceil_bounds");
    std::vector<Clue> clues;
    clues.reserve(facts.size());
    for (const Fact& fact : facts)
      clues.push_back({fact, solved(says(fact), "cases", {bounds}, leaves(minus(step.term, step.term[0])))});
    return given(clues);
  }

  Lemma operator()(const rule::Round& step) const {
    const Fact fact{step.whole, Sign::NonNegative};
    return given({{fact, Lazy([&] {
                     return applied(
                         says(fact), "round_up",
                         {whole(context_, step.whole), require(context_, {plus(step.whole, 1), Sign::Positive})});
                   })}});
  }

  Lemma operator()(const rule::Through& step) const {
    using enum rule::Through::Map;
    const auto image = [&](const Expr& e) {
      return step.map == Ln ? ln(e) : step.map == Exp ? exp(e) : raise(e, step.exponent);
    };
    std::vector<Lemma> conditions;
    for (std::size_t i = 1; i <= 2 && step.map != Exp; ++i) conditions.push_back(premise(i));
    const bool plain = is_plain_power(image(1));
    if (step.map == Power && !plain) conditions.push_back(linear(says({step.exponent, Sign::Positive}), {}));
    const std::string lemma = step.map == Ln    ? "ln_order"
                              : step.map == Exp ? "exp_order"
                              : plain           ? "pow_order " + to_string(step.exponent - 1)
                                                : "power_order";
    const std::vector sides{step.above, step.below, image(step.above), image(step.below)};
    const Lemma order = applied(Formula::predicate("same_order", sides), lemma, conditions);
    std::vector<Clue> clues;
    for (std::size_t i = 0; i < 2 && step.map != Exp; ++i)
      clues.push_back({derivation_.premises[i + 1].goal.target, conditions[i]});
    Context inner(context_, clues);
    const Lemma of_images = restated(inner, premise(0), {minus(sides[2], sides[3]), target_.sign});
    return restated(context_,
                    solved(says({minus(step.above, step.below), target_.sign}), "cases", {order, of_images}, sides),
                    target_);
  }

  template <class Moving>
  Lemma operator()(const Moving& step) const {
    return replay(context_, derivation_, step);
  }

 private:
  Lemma premise(std::size_t index) const { return replay(context_, derivation_.premises.at(index)); }

  Lemma given(const std::vector<Clue>& clues) const {
    Context inner(context_, clues);
    return replay(inner, derivation_.premises.at(0));
  }

  Clue robbins(const Expr& n, const Fact& fact, bool below) const {
    const Expr rest = stirling_rest(n);
    const Expr gap = below ? minus(rest, inverse(plus(times(12, n), 1))) : minus(inverse(times(12, n)), rest);
    const Lemma bound = applied(says({gap, Sign::Positive}), below ? "robbins_below" : "robbins_above",
                                {whole(context_, n), require(context_, {n, Sign::Positive})});
    return {fact, restated(context_, bound, fact)};
  }

  Lemma equal_by_facts(const Expr& a, const Expr& b) const {
    if (context_.algebra.is_zero(context_.algebra.normal(a - b))) return equal(context_, a, b);
    return solved(equation(a, b), "lra", {require(context_, {minus(a, b), Sign::Zero})}, {a, b});
  }

  // The first premise of a change, in a context where term = image.
  Lemma changed(Context& outer, const rule::Change& step, const Lemma& equality, std::vector<Clue> clues,
                const std::map<std::string, Lazy>& integers) const {
    const auto image_of = [&](const Fact& fact) {
      return Fact{replaced(fact.e, {{step.term, step.image}}), fact.sign};
    };
    const auto exchanged = [&](const Fact& fact, const Lemma& known, bool forwards) {
      if (image_of(fact) == fact) return known;
      // Coq must see the term as a variable, and the image as another.
      const Expr hole = context_.new_variable();
      return applied(
          says(forwards ? image_of(fact) : fact),
          fmt::format("{} (fun @0 : R => @1) {}", forwards ? "exchange" : "exchange_back", predicate_of(fact.sign)),
          {equality, known}, {hole, replaced(fact.e, {{step.term, hole}})});
    };
    std::vector<Clue> learnt;
    for (const Clue& clue : outer.clues) {
      const Fact plain{replace(clue.fact.e, step.term, step.image), clue.fact.sign};
      const bool listed = std::ranges::count(derivation_.goal.facts.list(), clue.fact) > 0;
      (listed ? clues : learnt).push_back({plain, Lazy([&, plain, clue] {
                                             return restated(outer, exchanged(clue.fact, clue.why(), true), plain);
                                           })});
    }
    Context inner(outer, clues, integers);
    for (const Clue& clue : learnt) inner.learn(clue);
    return exchanged(target_, restated(inner, replay(inner, derivation_.premises.at(0)), image_of(target_)), false);
  }

  // "(fun e => 0 < e)"
  static std::string predicate_of(Sign sign) {
    return "(fun e : R => " + Notation().formula(says({Expr::symbol("e"), sign})) + ")";
  }

  Context& context_;
  const Derivation& derivation_;
  const Fact& target_;
};

}  // namespace

Lemma replay(Context& context, const Derivation& derivation) {
  const Facts& facts = context.algebra.facts();
  if (facts.list() == derivation.goal.facts.list() && facts.integers() == derivation.goal.facts.integers())
    return std::visit(Replay(context, derivation), derivation.step);
  Context inner(context, derivation.goal);
  return std::visit(Replay(inner, derivation), derivation.step);
}

}  // namespace regret::coq
