// The goal is always `gap relation 0`. Here `gap` mirrors Coq's term, and both are changed in step.
#include "regretcheck/coq/integrals/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/algebra/value.hpp"
#include "regretcheck/coq/integrals/shapes.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::coq {
namespace {

/// An expression as Coq's `field` sees it: a rational function of its other subterms, whose insides do not count.
class FieldView {
 public:
  explicit FieldView(const Expr& e) : normal(replaced(Algebra().simplify(masked(e)), unmasked_)) {}

 private:
  static bool is_simple_divisor(const Expr& e) {
    if (e.contains(Kind::Integral)) return false;
    if (e.is(Kind::Mul)) return std::ranges::all_of(e.args(), is_simple_divisor);
    return std::ranges::all_of(linearize(e).terms,
                               [](const auto& term) { return term.first.is(Kind::Symbol) || term.first.is_closed(); });
  }

  Expr masked(const Expr& e) {
    const bool divides = e.is(Kind::Div) || (is_plain_power(e) && e[1].number() < 0);
    const bool arithmetic =
        e.is(Kind::Add) || e.is(Kind::Neg) || e.is(Kind::Mul) || e.is(Kind::Div) || is_plain_power(e);
    if (e.is(Kind::Number)) return e;
    if (divides && !is_simple_divisor(e.is(Kind::Div) ? e[1] : e[0])) usable = false;
    if (!arithmetic) {
      const auto [mask, added] = masks_.try_emplace(e, Expr::symbol(fmt::format("m{}", masks_.size())));
      if (added) unmasked_.emplace(mask->second, e);
      return mask->second;
    }
    std::vector<Expr> args;
    for (const Expr& arg : e.args()) args.push_back(masked(arg));
    return e.with(std::move(args));
  }

  std::map<Expr, Expr> masks_, unmasked_;

 public:
  bool usable = true;  ///< whether `lra` can be expected to show that its divisors are not 0
  const Expr normal;
};

class Cells {
 public:
  Cells(Relation relation, Workshop& workshop) : relation_(relation), workshop_(workshop) {}

  std::string prove(Expr gap, const Place& place) {
    checkpoint();
    if (place.linear_facts().is_empty()) return "exfalso. lra.\n";
    std::string tactics;
    while (do_integrals(gap, live_terms(gap), "", place, tactics) ||
           resolve(gap, live_terms(gap), "", place, tactics)) {
    }
    normalise(gap, place, tactics);
    if (!has_switch(gap) && split_logarithms(gap, tactics)) normalise(gap, place, tactics);
    if (!gap.is_closed() && !place.pending.empty()) return tactics + use_hypothesis(gap, place);
    if (const std::optional<Expr> cut = first_cut(subterms(gap), place)) return tactics + by_cases(*cut, gap, place);
    drop_divisor(gap, place, tactics);
    return tactics + workshop_.settle(Cond::compare(gap, relation_, 0), place);
  }

 private:
  /// The subterms that do not cancel, operands first.
  static std::vector<Expr> live_terms(const Expr& gap) {
    const FieldView view(gap);
    return subterms(view.usable ? view.normal : gap);
  }

  bool do_integrals(Expr& e, const std::vector<Expr>& nodes, const std::string& where, const Place& place,
                    std::string& tactics) {
    std::map<Expr, Expr> values;
    for (const Expr& node : nodes) {
      if (!node.is(Kind::Integral) || node[0].contains(Kind::Integral) || node[1].contains(Kind::Integral)) continue;
      const Evaluation evaluation = evaluate(node, place, workshop_);
      tactics += fmt::format("{}rewrite (integral_is {}){}.\n", evaluation.tactics, evaluation.proof, where);
      values.emplace(node, evaluation.value);
    }
    e = replaced(e, values);
    return !values.empty();
  }

  /// Rewrites each innermost min, max, abs and step among `nodes` that the place decides.
  bool resolve(Expr& e, const std::vector<Expr>& nodes, const std::string& where, const Place& place,
               std::string& tactics) {
    Algebra algebra(place.linear_facts());
    const Expr before = e;
    for (const Expr& node : nodes) {
      const std::optional<Expr> turn = switch_of(node);
      if (!turn || has_switch(*turn)) continue;
      const Sign sign = algebra.sign(*turn);
      const bool up = implies(sign, Sign::NonNegative);
      if (!up && !implies(sign, node.is(Function::Step) ? Sign::Negative : Sign::NonPositive)) continue;
      const Branch branch = branch_of(node, up);
      std::string arguments;
      for (const Expr& arg : node.args()) arguments += " " + workshop_.argument(arg, place);
      const std::string reason = workshop_.settle(branch.condition, place);
      tactics += fmt::format("rewrite ({}{}){} by {}", branch.lemma, arguments, where, reason);
      e = replaced(e, {{node, branch.value}});  // one at a time, as in Coq: this may make more of a later node
    }
    return e != before;
  }

  /// Logarithms of different rationals are related only through their primes.
  bool split_logarithms(Expr& gap, std::string& tactics) {
    std::map<Expr, Rational> logarithms;
    for (const Expr& node : live_terms(gap)) {
      if (!node.is(Function::Ln) || !linearize(node[0]).terms.empty()) continue;
      if (const Rational x = linearize(node[0]).constant; x > 0) logarithms.emplace(node, x);
    }
    if (logarithms.size() < 2) return false;
    std::map<Expr, Expr> images;
    for (const auto& [node, x] : logarithms) {
      if (node[0].is(Kind::Number) && is_integer(x) &&
          prime_factors(numerator(x)) == std::vector{std::pair(numerator(x), 1L)})
        continue;
      Expr sum = 0;
      for (const int side : {1, -1}) {
        for (const auto& [prime, times] : prime_factors(side > 0 ? numerator(x) : denominator(x))) {
          sum = Expr::node(Kind::Add, {Expr::node(Kind::Mul, {side * times, ln(prime)}), sum});
        }
      }
      tactics += fmt::format("replace {} with {} by (symmetry; ln_of_primes).\n", workshop_.argument(node, {}),
                             workshop_.argument(sum, {}));
      images.emplace(node, sum);
    }
    gap = replaced(gap, images);
    return !images.empty();
  }

  void normalise(Expr& gap, const Place& place, std::string& tactics) {
    const FieldView view(gap);
    if (!view.usable || view.normal == gap) return;
    std::string bounds;
    std::set<Expr> constants;
    for (const Expr& node : subterms(gap)) {
      if (!node.is(Kind::Div) && !is_plain_power(node)) continue;
      for (const Expr& inner : subterms(node[node.is(Kind::Div) ? 1 : 0])) {
        if (inner.is_closed() && (inner.is(Kind::Call) || inner.is(Kind::Pi)) && constants.insert(inner).second)
          bounds += enclosure_of(inner);
      }
    }

    tactics += fmt::format("apply (with_equal {} {}).\n{}", goal_as_function(), workshop_.argument(view.normal, place),
                           focused(bounds + "field; repeat apply conj; first [lra | nra].\n"));
    gap = view.normal;
  }

  std::string goal_as_function() {
    return fmt::format("(fun x'0 => {})",
                       workshop_.formula(Cond::compare(Expr::symbol(own_variable(0)), relation_, 0), {}));
  }

  /// The cells share their divisor, so its sign is proved once, and not carried through each of their proofs.
  void drop_divisor(Expr& gap, const Place& place, std::string& tactics) {
    if (!gap.is(Kind::Div)) return;
    const Sign sign = Algebra(place.linear_facts()).sign(gap[1]);
    if (sign != Sign::Positive && sign != Sign::Negative) return;
    const bool positive = sign == Sign::Positive;
    tactics += fmt::format(
        "apply (over_{} {} {} {}); [intros ? ?; cases | |].\n{}", positive ? "positive" : "negative",
        goal_as_function(), workshop_.argument(gap[0], place), workshop_.argument(gap[1], place),
        focused(workshop_.settle(Cond::compare(gap[1], positive ? Relation::Greater : Relation::Less, 0), place)));
    gap = positive ? gap[0] : Expr::node(Kind::Neg, {gap[0]});
  }

  /// Adds tight bounds on a constant to the hypotheses.
  std::string enclosure_of(const Expr& constant) {
    constexpr long kScale = 1'000'000;
    const auto below = static_cast<long>(Value(constant).to_double() * kScale);
    std::string tactics;
    for (const Cond& bound : {Cond::compare(constant, Relation::Greater, Rational(below - 2, kScale)),
                              Cond::compare(constant, Relation::Less, Rational(below + 2, kScale))}) {
      tactics += fmt::format("assert ({}) by {}", workshop_.formula(bound, {}), workshop_.settle(bound, {}));
    }
    return tactics;
  }

  /// A linear form of unknown sign on which one of the innermost switches depends.
  static std::optional<Expr> first_cut(const std::vector<Expr>& nodes, const Place& place) {
    Algebra algebra(place.linear_facts());
    for (const Expr& node : nodes) {
      std::optional<Expr> turn = switch_of(node);
      if (!turn || has_switch(*turn)) continue;
      if (is_affine(*turn)) return turn;
      for (const auto& [factor, exponent] : algebra.factor(algebra.normal(*turn)).monomial) {
        if (is_affine(factor) && !is_one_sided(algebra.sign(factor))) return factor;
      }
    }
    return std::nullopt;
  }

  std::string by_cases(const Expr& cut, const Expr& gap, const Place& place) {
    std::string tactics = fmt::format("destruct (Rle_lt_dec 0 {}).\n", workshop_.argument(cut, place));
    for (const Relation side : {Relation::GreaterEqual, Relation::Less}) {
      Place cell = place;
      cell.known.push_back(Cond::compare(cut, side, 0));
      tactics += focused(prove(gap, cell));
    }
    return tactics;
  }

  /// Takes one step in breaking up the last pending hypothesis, and goes on with the proof.
  std::string use_hypothesis(const Expr& gap, Place place) {
    const auto [name, cond] = place.pending.back();
    place.pending.pop_back();
    if (cond.type == Cond::Type::Compare) return use_comparison(name, cond, gap, place);
    const bool both = cond.type == Cond::Type::And;
    Cond rest = cond;
    rest.parts.erase(rest.parts.begin());
    const std::array<std::pair<std::string, Cond>, 2> halves{
        {{workshop_.hypothesis(), cond.parts[0]},
         {workshop_.hypothesis(), rest.parts.size() == 1 ? rest.parts[0] : rest}}};
    std::string tactics =
        fmt::format("destruct {} as [{} {}{}].\n", name, halves[0].first, both ? "" : "| ", halves[1].first);
    for (const auto& half : halves) {
      place.pending.push_back(half);
      if (both) continue;
      tactics += focused(prove(gap, place));
      place.pending.pop_back();
    }
    return both ? tactics + prove(gap, place) : tactics;
  }

  std::string use_comparison(const std::string& name, Cond cond, const Expr& gap, Place place) {
    std::string tactics;
    Expr sides = Expr::node(Kind::Add, {cond.left, cond.right});
    const std::string where = " in " + name;
    while (do_integrals(sides, subterms(sides), where, place, tactics) ||
           resolve(sides, subterms(sides), where, place, tactics)) {
    }
    cond = Cond::compare(sides[0], cond.relation, sides[1]);
    if (const std::optional<Expr> cut = first_cut(subterms(sides), place)) {
      place.pending.emplace_back(name, cond);
      return tactics + by_cases(*cut, gap, place);
    }
    place.known.push_back(cond);
    return tactics + prove(gap, place);
  }

  Relation relation_;
  Workshop& workshop_;
};

}  // namespace

std::string prove_by_cells(const Cond& comparison, const Place& place, Workshop& workshop) {
  static constexpr std::array kLemmas{"lt", "le", "gt", "ge", "diag_uniq", "not_eq"};
  const Expr gap = Expr::node(Kind::Add, {comparison.left, Expr::node(Kind::Neg, {comparison.right})});
  return fmt::format("apply Rminus_{}.\n", kLemmas.at(static_cast<std::size_t>(comparison.relation))) +
         Cells(comparison.relation, workshop).prove(gap, place);
}

}  // namespace regret::coq
