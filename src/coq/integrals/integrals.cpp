// Walks the statement's logic, down to single comparisons and conditions of integrability.
#include "regretcheck/coq/integrals/integrals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/algebra/value.hpp"
#include "regretcheck/coq/integrals/cells.hpp"
#include "regretcheck/coq/integrals/shapes.hpp"
#include "regretcheck/coq/statement.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::coq {
namespace {

template <class Test>
bool any_term(const Formula& formula, const Test& test) {
  return std::ranges::any_of(formula.terms, test) ||
         std::ranges::any_of(formula.parts, [&](const Formula& part) { return any_term(part, test); });
}

bool with_integrals(const Formula& formula) {
  return any_term(formula, [](const Expr& e) { return e.contains(Kind::Integral); });
}

/// Whether `e` uses a smoothness(...) whose definition passes the test.
template <class Test>
bool any_smoothness(const Expr& e, const Test& test) {
  if (!e.contains(Kind::Named)) return false;
  if (e.is(Kind::Named)) {
    const Definition& definition = *e.definition();
    if (definition.notation.starts_with("smoothness(") ? test(definition) : any_smoothness(definition.body, test))
      return true;
  }
  return std::ranges::any_of(e.args(), [&](const Expr& arg) { return any_smoothness(arg, test); });
}

/// A formula made of comparisons alone, with its definitions unfolded.
Cond condition_of(const Formula& formula) {
  if (formula.type == Formula::Type::Compare) {
    return Cond::compare(unfolded(formula.terms[0]), formula.relation, unfolded(formula.terms[1]));
  }
  std::vector<Cond> parts;
  std::ranges::transform(formula.parts, std::back_inserter(parts), condition_of);
  if (formula.type == Formula::Type::Not) return Cond::negation(parts[0]);
  return formula.type == Formula::Type::And ? Cond::all(parts) : Cond::any(parts);
}

/// The condition or its opposite, with no `not` and no `!=`, and no junction of a single part.
Cond in_cases(const Cond& cond, bool truth) {
  if (cond.type == Cond::Type::Compare) {
    const Relation relation = truth ? cond.relation : negated(cond.relation);
    const auto with = [&](Relation other) { return Cond::compare(cond.left, other, cond.right); };
    return relation == Relation::NotEqual ? Cond::any({with(Relation::Less), with(Relation::Greater)}) : with(relation);
  }
  if (cond.parts.size() == 1) return in_cases(cond.parts[0], truth == (cond.type != Cond::Type::Not));
  std::vector<Cond> parts;
  parts.reserve(cond.parts.size());
  for (const Cond& part : cond.parts) parts.push_back(in_cases(part, truth));
  return (cond.type == Cond::Type::And) == truth ? Cond::all(parts) : Cond::any(parts);
}

/// The condition or its opposite, with `or` and `not` only in premises.
Formula as_implications(const Cond& cond, bool truth) {
  if (cond.type == Cond::Type::Compare)
    return Formula::compare(cond.left, truth ? cond.relation : negated(cond.relation), cond.right);
  if (cond.type == Cond::Type::Not) return as_implications(cond.parts[0], !truth);
  std::vector<Formula> parts;
  parts.reserve(cond.parts.size());
  for (const Cond& part : cond.parts) parts.push_back(as_implications(part, truth));
  if ((cond.type == Cond::Type::And) == truth) return Formula::all(parts);
  Formula rest = parts.back();
  for (std::size_t i = parts.size() - 1; i-- > 0;)
    rest = Formula::implication(Formula::of(in_cases(cond.parts[i], !truth)), rest);
  return rest;
}

bool is_plain_conjunction(const Cond& cond) {
  if (has_integrals(cond)) return false;
  if (cond.type != Cond::Type::Compare)
    return cond.type == Cond::Type::And && std::ranges::all_of(cond.parts, is_plain_conjunction);
  return !has_switch(cond.left - cond.right);
}

class Walk {
 public:
  explicit Walk(Workshop& workshop) : workshop_(workshop) {}

  std::string prove(const Formula& goal, const Place& place) {
    checkpoint();
    switch (goal.type) {
      case Formula::Type::And:
        return prove_all(goal, place);
      case Formula::Type::Forall:
        return prove_forall(goal, place);
      case Formula::Type::Implies:
        return prove_implication(goal, place);
      case Formula::Type::Defined:
        return "red. " +
               prove(replaced(definedness_of(*goal.terms[0].definition()), images_of_parameters(goal.terms[0])), place);
      case Formula::Type::Predicate: {
        const Expr integral = Expr::binding(Kind::Integral, goal.variable, goal.terms[1], goal.terms[2], goal.terms[0]);
        const Evaluation evaluation = evaluate(unfolded(integral), place, workshop_);
        return fmt::format("{}exact (integral_exists {}).\n", evaluation.tactics, evaluation.proof);
      }
      default:
        return prove_condition(goal, place);
    }
  }

  /// From the statement's negation, as the hypothesis `name`, to False.
  std::string refute(const Formula& formula, const std::string& name, const Bindings& witness) {
    if (formula.type == Formula::Type::Forall) {
      const Expr value = expand(witness.at(formula.variable));
      return fmt::format("specialize ({} {}{}).\n", name, workshop_.argument(value, {}), formula.integer ? "%Z" : "") +
             refute(replaced(formula.parts[0], {{Expr::symbol(formula.variable), value}}), name, witness);
    }
    if (formula.type == Formula::Type::Implies) {
      const std::string premise = focused(prove(formula.parts[0], {}));
      return fmt::format("supply {}.\n{}{}", name, premise, refute(formula.parts[1], name, witness));
    }
    // Comparisons are settled from left to right, until they make the conclusion false.
    std::string tactics;
    settle_truth(formula, tactics);
    return tactics + "lra.\n";
  }

 private:
  bool settle_truth(const Formula& formula, std::string& tactics) {
    if (formula.type == Formula::Type::Not) return !settle_truth(formula.parts[0], tactics);
    if (formula.type == Formula::Type::Compare) {
      const bool truth = holds(condition_of(formula));
      const Formula fact =
          Formula::compare(formula.terms[0], truth ? formula.relation : negated(formula.relation), formula.terms[1]);
      tactics += fmt::format("assert ({}).\n{}", workshop_.notation.formula(fact), focused(prove(fact, {})));
      return truth;
    }
    const bool decisive = formula.type == Formula::Type::Or;
    for (const Formula& part : formula.parts) {
      if (settle_truth(part, tactics) == decisive) return decisive;
    }
    return !decisive;
  }

  std::string prove_all(const Formula& goal, const Place& place) {
    if (goal.parts.empty()) return "exact I.\n";
    std::string tactics;
    for (const Formula& part : goal.parts) {
      const std::string proof = prove(part, place);
      tactics += &part == &goal.parts.back() ? proof : "apply conj. " + focused(proof);
    }
    return tactics;
  }

  std::string prove_forall(const Formula& goal, Place place) {
    const bool shadows = std::ranges::count(place.variables, goal.variable) > 0;
    const std::string name = shadows ? workshop_.variable() : goal.variable;
    place.variables.push_back(name);
    if (goal.integer) place.integers.insert(name);
    const Formula body = replaced(goal.parts[0], {{Expr::symbol(goal.variable), Expr::symbol(name)}});
    return fmt::format("intros {}. ", workshop_.notation.variable(name)) + prove(body, place);
  }

  std::string prove_implication(const Formula& goal, Place place) {
    const Formula& premise = goal.parts[0];
    std::string name = workshop_.hypothesis();
    std::string tactics = fmt::format("intros {}.\n", name);
    if (any_term(premise, [](const Expr& e) { return e.contains(Kind::Named); }))
      tactics += workshop_.unfold(" in " + name);
    const Cond cond = condition_of(premise);
    if (is_range_of_integral(cond)) {
      place.corner.emplace(cond.parts[0].right, replaced(cond.parts[0].left[0], place.corner));
    } else {
      const Cond cases = in_cases(cond, true);
      if (cases != cond) {
        const std::string old = std::exchange(name, workshop_.hypothesis());
        tactics += fmt::format("assert ({} : {}) by lra. clear {}.\n", name, workshop_.formula(cases, place), old);
      }
      if (is_plain_conjunction(cases)) {
        std::ranges::copy(comparisons(cases), std::back_inserter(place.known));
      } else {
        place.pending.emplace_back(name, cases);
      }
    }
    return tactics + prove(goal.parts[1], place);
  }

  /// min(from, to) <= x <= max(from, to)
  static bool is_range_of_integral(const Cond& cond) {
    return cond.type == Cond::Type::And && cond.parts.size() == 2 && cond.parts[0].left.is(Function::Min) &&
           cond.parts[1].right.is(Function::Max) && cond.parts[0].left.args() == cond.parts[1].right.args();
  }

  std::string prove_condition(const Formula& goal, const Place& place) {
    const Cond cond = condition_of(goal);
    const std::string unfold =
        any_term(goal, [](const Expr& e) { return e.contains(Kind::Named); }) ? workshop_.unfold() : "";
    const std::set<std::string> symbols = symbols_of(goal);
    if (std::ranges::any_of(place.corner, [&](const auto& bound) { return symbols.contains(bound.first.name()); })) {
      return unfold + "within_limits.\n";
    }
    // A density is made of steps, which cells suit as well.
    const bool has_steps = goal.type == Formula::Type::Compare && (cond.left - cond.right).contains(Function::Step);
    const bool given_integrals = !symbols.empty() && std::ranges::any_of(place.pending, [](const auto& given) {
      return has_integrals(given.second);
    });
    if (!with_integrals(goal) && !has_steps && !given_integrals) return unfold + workshop_.settle(cond, place);
    if (goal.type == Formula::Type::Compare) return unfold + prove_by_cells(cond, place, workshop_);
    const Formula plainer = as_implications(cond, true);
    return fmt::format("{}enough ({}) by lra.\n{}", unfold, workshop_.notation.formula(plainer, place.integers),
                       prove(plainer, place));
  }

  Workshop& workshop_;
};

Formula all_parts_of(const Claim& claim) { return Formula::of(all_parts(claim)); }

}  // namespace

bool has_integrals(const Claim& claim) { return with_integrals(all_parts_of(claim)); }

bool has_smoothness(const Claim& claim) {
  return any_term(all_parts_of(claim),
                  [](const Expr& e) { return any_smoothness(e, [](const Definition&) { return true; }); });
}

Script certificate_with_integrals(const Claim& claim, const Decision& decision, const std::string& remark) {
  const auto is_untied = [](const Definition& smoothness) { return !bound_on_density(smoothness); };
  if (any_term(all_parts_of(claim), [&](const Expr& e) { return any_smoothness(e, is_untied); })) {
    throw Undecided("Coq is given the smoothness only of a few rectangles whose density is greatest at a corner");
  }
  const bool proved = decision.verdict == Verdict::Proved;
  const Formula statement = proved ? affirmation(claim) : denial(claim);
  Workshop workshop;
  workshop.notation.formula(statement);  // names the definitions, for the proof to unfold
  Walk walk(workshop);
  const std::string proof =
      proved ? walk.prove(statement, {}) : "intros H'0.\n" + walk.refute(statement.parts[0], "H'0", decision.witness);
  return workshop.finish(statement, remark, proof);
}

}  // namespace regret::coq
