// The kernel's branch and bound knows more than Coq's: whole variables, exact zeros, faces on which f is least, facts
// that rule a box out. So a goal that `interval` cannot take whole is cut up by the kernel's other rules.
#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/coq/proof/context.hpp"
#include "regretcheck/prover/explain.hpp"
#include "regretcheck/prover/kernel/boxes.hpp"
#include "regretcheck/prover/kernel/rules.hpp"

namespace regret::coq {
namespace {

constexpr long kMostCuts = 600, kSlopeBoxes = 12, kFaceBoxes = 2000;
constexpr std::size_t kLongestCut = 2000;  // in bits

long kinks_in(const Expr& e) {
  return std::ranges::count_if(subterms(e), [](const Expr& node) {
    return (node.is(Kind::Pow) && !node[1].is(Kind::Number)) || node.is(Kind::Sum) || switch_of(node) ||
           node.is(Function::Floor) || node.is(Function::Ceil) || node.is(Function::Kl);
  });
}

// A simple number inside the range: about halfway, on a logarithmic scale if it is wide.
Rational inside(const std::optional<Rational>& lo, const std::optional<Rational>& hi) {
  if (hi && *hi <= 0) return -inside(-*hi, lo ? std::optional(-*lo) : std::nullopt);
  if (!lo || (*lo < 0 && (!hi || *hi - *lo > 64))) return 0;
  if (!hi) return ceil(*lo * *lo) + 2;
  if (*hi > 8 * std::max(*lo, Rational(1))) return sqrt(ceil(std::max(*lo, Rational(1)) * *hi));
  return simplest_between((5 * *lo + 3 * *hi) / 8, (3 * *lo + 5 * *hi) / 8);
}

std::optional<Derivation> step_to_boxes(const Goal& goal, const Step& step, Algebra& algebra) {
  const auto goals = premises(goal, step, algebra);
  if (!goals) return std::nullopt;
  Derivation derivation{goal, step};
  for (const Goal& premise : *goals) derivation.premises.push_back({premise, rule::Enclose{}});
  return derivation;
}

class Cutter {
 public:
  Cutter(Context& context, const Goal& goal)
      : context_(context), goal_(goal), f_(goal.target.e), sign_(goal.target.sign) {
    names_.insert(f_.symbols().begin(), f_.symbols().end());
    for (const Fact& fact : goal.facts.list()) {
      if (fact.e.symbols().size() > 1) names_.insert(fact.e.symbols().begin(), fact.e.symbols().end());
    }
  }

  std::optional<Derivation> next() {
    for (const auto way : {&Cutter::tidied, &Cutter::unlinked, &Cutter::simplified, &Cutter::shrunk, &Cutter::halved}) {
      if (auto derivation = (this->*way)()) return derivation;
    }
    return std::nullopt;
  }

 private:
  std::optional<Derivation> by(const Step& step) const { return step_to_boxes(goal_, step, context_.algebra); }

  std::optional<Rational> end(const std::string& name, int side) const {
    const auto bound = estimate(context_, Expr::symbol(name)).ends[side > 0 ? Estimate::kLower : Estimate::kUpper];
    return bound ? std::optional(bound->value) : std::nullopt;
  }

  // The goal with each variable's range as facts of their own, and with lower bounds in the place of upper ones: a move
  // towards an anchor keeps no others. Unless they are `linked`, facts about several variables are left out.
  Goal on_box(bool linked) const {
    Facts facts({}, goal_.facts.integers());
    for (const Fact& fact : goal_.facts.list()) {
      const bool upper = fact.sign == Sign::Negative || fact.sign == Sign::NonPositive;
      if (linked || fact.e.symbols().size() <= 1) facts = facts.with(upper ? Fact{-fact.e, -fact.sign} : fact);
    }
    for (const std::string& name : f_.symbols()) {
      for (const int side : {1, -1}) {
        if (const auto value = end(name, side)) facts = facts.with({side * (Expr::symbol(name) - *value)});
      }
    }
    return {facts, goal_.target};
  }

  std::optional<Derivation> unlinked() const {
    const auto is_link = [](const Fact& fact) { return fact.e.symbols().size() > 1; };
    if (std::ranges::none_of(goal_.facts.list(), is_link) || !search_boxes(on_box(false), kFaceBoxes).proved)
      return std::nullopt;
    return Derivation{on_box(false), rule::Enclose{}};
  }

  // Whole ends for whole variables, and the value of a variable that has only one.
  std::optional<Derivation> tidied() const {
    for (const std::string& name : names_) {
      const Expr x = Expr::symbol(name);
      for (const int side : {1, -1}) {
        const std::optional<Bound> bound = goal_.facts.range(side * x).lower;
        if (bound && goal_.facts.integers().contains(name) && (bound->strict || !is_integer(bound->value)))
          return by(rule::Round{side * x - (floor(bound->value) + 1)});
      }
      if (end(name, 1) && end(name, 1) == end(name, -1)) return by(rule::Change{.term = x, .image = *end(name, 1)});
    }
    return std::nullopt;
  }

  std::optional<Derivation> simplified() const {
    if (sign_ == Sign::Negative || sign_ == Sign::NonPositive) return by(rule::Combine{f_, {{-f_, -sign_}}});
    if (kinks_in(f_) == 0) return std::nullopt;
    if (const Expr simple = context_.algebra.simplify(f_); kinks_in(simple) < kinks_in(f_))
      return by(rule::Combine{simple, {{simple, sign_}}});
    for (const Expr& node : subterms(f_)) {
      const std::optional<Expr> turn = switch_of(node);
      if (turn && !is_one_sided(context_.algebra.sign(*turn)))
        return by(rule::Cases{{context_.algebra.simplify(*turn), Sign::NonNegative}});
    }
    return std::nullopt;
  }

  std::optional<Derivation> shrunk() const {
    const Goal goal = on_box(true);
    Algebra algebra(goal.facts);
    for (const std::string& name : f_.symbols()) {
      for (const int direction : {1, -1}) {
        const std::optional<Rational> anchor = end(name, direction);
        auto derivation =
            anchor ? step_to_boxes(goal, rule::Monotone{name, *anchor, direction, Sign::NonNegative}, algebra)
                   : std::nullopt;
        const auto is_plain = [](const Derivation& premise) { return search_boxes(premise.goal, kSlopeBoxes).proved; };
        if (derivation && is_plain(derivation->premises[0]) &&
            search_boxes(derivation->premises[1].goal, kFaceBoxes).proved &&
            std::all_of(derivation->premises.begin() + 2, derivation->premises.end(), is_plain)) {
          return derivation;
        }
      }
    }
    return std::nullopt;
  }

  // Cuts the variable that has been cut least, with a head start for each half that is then easy.
  std::optional<Derivation> halved() const {
    constexpr long kHeadStart = 2, kEasyBoxes = 2;
    std::map<long, Derivation> ways;
    for (const std::string& name : names_) {
      const Rational middle = inside(end(name, 1), end(name, -1));
      const Expr room = (goal_.facts.integers().contains(name) ? floor(middle) : middle) - Expr::symbol(name);
      const std::optional<Derivation> way =
          bit_size(middle) <= kLongestCut ? by(rule::Cases{{room, Sign::NonNegative}}) : std::nullopt;
      if (!way) continue;
      const auto is_cut = [&](const Fact& fact) { return fact.e.symbols() == room.symbols(); };
      const auto is_easy = [&](const Derivation& half) {
        return names_.size() > 1 && search_boxes(half.goal, kEasyBoxes).proved;
      };
      ways.emplace(std::ranges::count_if(goal_.facts.list(), is_cut) -
                       kHeadStart * std::ranges::count_if(way->premises, is_easy),
                   *way);
    }
    return ways.empty() ? std::nullopt : std::optional(ways.begin()->second);
  }

  Context& context_;
  const Goal& goal_;
  const Expr& f_;
  Sign sign_;
  std::set<std::string> names_;
};

}  // namespace

Lemma by_boxes(Context& context, const Goal& goal) {
  if (Lemma lemma = by_intervals(context, goal.target)) return lemma;
  if (Lemma lemma = evident(context, goal.target)) return lemma;
  constexpr std::size_t kMostFacts = 80;
  const bool affordable = ++context.effort.cuts <= kMostCuts && goal.facts.list().size() <= kMostFacts;
  const std::optional<Derivation> derivation = affordable ? Cutter(context, goal).next() : std::nullopt;
  if (!derivation) throw Undecided(fmt::format("found no boxes on which Coq can show that {}", to_string(goal.target)));
  return replay(context, *derivation);
}

}  // namespace regret::coq
