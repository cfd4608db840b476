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
    for (const auto way : {&Cutter::oriented, &Cutter::tidied, &Cutter::simplified, &Cutter::shrunk, &Cutter::halved}) {
      if (auto derivation = (this->*way)()) return derivation;
    }
    return std::nullopt;
  }

 private:
  std::optional<Derivation> by(const Step& step) const {
    const auto goals = premises(goal_, step, context_.algebra);
    if (!goals) return std::nullopt;
    Derivation derivation{goal_, step};
    for (const Goal& goal : *goals) derivation.premises.push_back({goal, rule::Enclose{}});
    return derivation;
  }

  std::optional<Rational> end(const std::string& name, int side) const {
    const auto bound = estimate(context_, Expr::symbol(name)).ends[side > 0 ? Estimate::kLower : Estimate::kUpper];
    return bound ? std::optional(bound->value) : std::nullopt;
  }

  // A move towards an anchor keeps only the facts that are lower bounds.
  std::optional<Derivation> oriented() const {
    std::vector<Fact> facts = goal_.facts.list();
    for (Fact& fact : facts) {
      if (fact.sign == Sign::Negative || fact.sign == Sign::NonPositive) fact = {-fact.e, -fact.sign};
    }
    return facts == goal_.facts.list() ? std::nullopt : by(rule::Restate{facts});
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
    for (const std::string& name : f_.symbols()) {
      for (const int direction : {1, -1}) {
        const std::optional<Rational> anchor = end(name, direction);
        auto derivation = anchor ? by(rule::Monotone{name, *anchor, direction, Sign::NonNegative}) : std::nullopt;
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

  std::optional<Derivation> halved() const {
    if (names_.empty()) return std::nullopt;
    const std::string& name = *std::next(names_.begin(), static_cast<long>(goal_.facts.list().size() % names_.size()));
    const Rational middle = inside(end(name, 1), end(name, -1));
    return by(rule::Cases{
        {(goal_.facts.integers().contains(name) ? floor(middle) : middle) - Expr::symbol(name), Sign::NonNegative}});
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
