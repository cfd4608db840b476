#include "regretcheck/prover/explain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/kernel/known.hpp"
#include "regretcheck/prover/kernel/obligations.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

std::string listed(const std::vector<Fact>& facts) {
  std::vector<std::string> texts;
  texts.reserve(facts.size());
  for (const Fact& fact : facts) texts.push_back(to_string(fact));
  return fmt::format("{}", fmt::join(texts, ", "));
}

// Rules leave an expression as they substitute into it, such as 1/(0^2 + 1), and unfold instances into long integrals.
Fact readable(const Goal& goal, const Step& above) {
  const Expr simple = Algebra(goal.facts).simplify(goal.target.e);
  const bool better =
      simple.is_zero() ? std::holds_alternative<rule::Monotone>(above) : simple.size() < goal.target.e.size();
  return better ? Fact{simple, goal.target.sign} : goal.target;
}

// What a step says. A step that only tidies the facts says nothing.
struct Sentence {
  const Derivation& at;

  std::string operator()(const rule::Evident&) const {
    if (at.goal.facts.is_empty()) return "This case is empty.";
    Algebra algebra(at.goal.facts);
    const Fact& target = at.goal.target;
    if (implies(at.goal.facts.sign(target.e), target.sign)) return "This is plain from the ranges of its terms.";
    const Term& factors = algebra.factor(algebra.normal(target.e));
    if (factors.coefficient == 0) return "The two sides are equal.";
    return fmt::format("The margin is {}, whose sign is plain.", brief(to_string(to_expr(factors))));
  }
  std::string operator()(const rule::Enclose& step) const {
    return at.goal.target.e.is_closed() ? "Interval arithmetic shows it."
                                        : fmt::format("Interval arithmetic shows it, on at most {} boxes.", step.boxes);
  }
  std::string operator()(const rule::Combine& step) const {
    if (step.parts.size() == 1 && (step.form == step.parts[0].e || step.form == -step.parts[0].e))
      return fmt::format("That is, {}.", to_string(step.parts[0]));
    const std::string rest = step.parts.empty()       ? ", which has that sign"
                             : step.parts.size() == 1 ? ", so it is enough that " + to_string(step.parts[0])
                                                      : "";
    return fmt::format("The margin is {}{}.", to_string(step.form), rest);
  }
  std::string operator()(const rule::Cases& step) const {
    return fmt::format("Split on whether {}.", to_string(step.fact));
  }
  std::string operator()(const rule::Cut& step) const { return fmt::format("Use that {}.", to_string(step.fact)); }
  std::string operator()(const rule::Restate&) const { return ""; }
  std::string operator()(const rule::Contrapose&) const {
    return fmt::format("Suppose instead that {}, and show {}.", to_string(at.premises[0].goal.facts.list().back()),
                       to_string(at.premises[0].goal.target));
  }
  std::string operator()(const rule::Change& step) const {
    if (step.variable.empty()) return fmt::format("Here {} = {}.", to_string(step.term), to_string(step.image));
    return fmt::format("Put {} = {}.", step.variable, to_string(step.meaning));
  }
  std::string operator()(const rule::Recall& step) const {
    Algebra algebra(at.goal.facts);
    return fmt::format("Recall that {}.", listed(known_facts(step.term, algebra)));
  }
  std::string operator()(const rule::Round& step) const {
    return fmt::format("Between integers, {}.", to_string(Fact{step.whole, Sign::NonNegative}));
  }
  std::string operator()(const rule::Through& step) const {
    using enum rule::Through::Map;
    const std::string action = step.map == Ln    ? "Take logarithms of"
                               : step.map == Exp ? "Exponentiate"
                                                 : fmt::format("Raise to the power {}", to_string(step.exponent));
    return fmt::format("{} the sides {} and {}.", action, to_string(step.above), to_string(step.below));
  }
  std::string operator()(const rule::Monotone& step) const {
    return fmt::format("The margin {} with {} {} {}: check its derivative, then its value there.",
                       step.direction > 0 ? "rises" : "falls", step.variable, step.direction > 0 ? "from" : "up to",
                       to_string(step.anchor));
  }
  std::string operator()(const rule::FromInfinity& step) const {
    return fmt::format(
        "The margin falls as {} grows, and stays above {}: check its derivative, that bound's limit, and the bound.",
        step.variable, to_string(step.minorant));
  }
  std::string operator()(const rule::Induct& step) const {
    return fmt::format("By induction on {} from {}: the step, then the base.", step.variable, to_string(step.base));
  }
};

void write_goal(std::string& text, const Derivation& derivation, const Derivation* parent, const std::string& indent) {
  const Goal& goal = derivation.goal;
  std::vector<Fact> fresh = goal.facts.list();
  if (parent != nullptr)
    std::erase_if(fresh, [&](const Fact& fact) { return std::ranges::count(parent->goal.facts.list(), fact) > 0; });
  if (parent != nullptr && parent->goal.target == goal.target) {
    text += fmt::format("{}- If {}:\n", indent, listed(fresh));
  } else {
    text += fmt::format("{}- Show {}{}.\n", indent,
                        brief(to_string(parent != nullptr ? readable(goal, parent->step) : goal.target)),
                        fresh.empty() ? "" : " where " + brief(listed(fresh)));
  }
  for (const Derivation* at = &derivation;; at = at->premises.data()) {
    const std::string sentence = std::visit(Sentence{*at}, at->step);
    if (!sentence.empty()) text += fmt::format("{}  {}\n", indent, sentence);
    if (at->premises.size() == 1) continue;
    for (const Derivation& premise : at->premises) write_goal(text, premise, at, indent + "  ");
    return;
  }
}

}  // namespace

std::string brief(const std::string& text) {
  constexpr std::size_t kLongest = 300;
  return text.size() <= kLongest ? text : text.substr(0, text.rfind(' ', kLongest)) + " ...";
}

std::string to_string(const Fact& fact) {
  std::vector<Expr> plus, minus;
  for (const Expr& term : fact.e.is(Kind::Add) ? fact.e.args() : std::vector{fact.e}) {
    const bool negative = term.is(Kind::Neg) || (term.is(Kind::Number) && term.number() < 0);
    (negative ? minus : plus).push_back(negative ? -term : term);
  }
  const bool turn = add(plus).is_closed() && !add(minus).is_closed();  // "x <= 1", not "1 >= x"
  using enum Relation;
  for (const Relation relation : {Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual}) {
    if (signs_for(relation) == (turn ? -fact.sign : fact.sign))
      return to_string(Cond::compare(add(turn ? minus : plus), relation, add(turn ? plus : minus)));
  }
  return to_string(fact.e) + " is defined";
}

std::string to_string(const Facts& facts) { return listed(facts.list()); }

std::string explain(const Proof& proof) {
  std::string text;
  const std::vector<Obligation> parts = obligations(proof.claim);
  for (const bool definedness : {true, false}) {
    const bool headed = std::ranges::any_of(parts, &Obligation::definedness);
    if (headed) text += definedness ? "The claim is defined:\n" : "The claim is true:\n";
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].definedness == definedness) write_goal(text, proof.derivations[i], nullptr, "");
    }
  }
  return text;
}

std::string explain(const Claim& claim, const Bindings& witness, long digits) {
  std::string text;
  for (const Cond& comparison : comparisons(claim.conclusion)) {
    try {
      const Cond closed = substitute(comparison, witness);
      if (holds(closed) && claim.conclusion.type == Cond::Type::And) continue;
      const std::string left = Value(closed.left).decimal(digits), right = Value(closed.right).decimal(digits);
      text += fmt::format("{}\n  left  = {}\n  right = {}\n", to_string(comparison), left, right);
      if (left == right) text += fmt::format("  left - right = {}\n", Value(closed.left - closed.right).decimal(3));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a guarded part has no value here
    } catch (const Undecided&) {   // NOLINT(bugprone-empty-catch)
    }
  }
  return text;
}

}  // namespace regret
