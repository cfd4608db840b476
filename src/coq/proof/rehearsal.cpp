#include "regretcheck/coq/proof/rehearsal.hpp"

#include <algorithm>

#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::coq {
namespace {

using enum Rehearsal::Outcome;
using Sides = std::vector<Interval>;

std::vector<std::string> names_of(const Ranges& ranges) {
  std::vector<std::string> names;
  for (const auto& [name, range] : ranges) names.push_back(name);
  return names;
}

class Bisection {
 public:
  Bisection(const Fact& fact, const Ranges& ranges, const std::vector<std::string>& variables, long bits)
      : fact_(fact), bits_(bits), names_(names_of(ranges)), evaluator_(names_, bits) {
    for (const auto& [name, range] : ranges) {
      if (std::ranges::count(variables, name) > 0 && (!range[0] || range[0] != range[1])) cut_.push_back(start_.size());
      start_.emplace_back(range[0] ? Interval(*range[0], bits).lo : Float::infinity(-1),
                          range[1] ? Interval(*range[1], bits).hi : Float::infinity(1), bits);
    }
    // Our intervals leave out the points where an operation is undefined, but Coq's give up.
    for (const Expr& node : subterms(fact.e)) {
      if (node.is(Kind::Div)) nonzero_.push_back(node[1]);
      if (node.is(Function::Ln) || (node.is(Kind::Pow) && node[1].number() < 0)) nonzero_.push_back(node[0]);
    }
  }

  /// Finds the derivatives for a Taylor form, if there is one variable, of moderate range.
  bool prepare_taylor() {
    constexpr std::size_t kLargest = 30'000;
    if (cut_.size() != 1 || !((start_[cut_[0]] - start_[cut_[0]]).hi < Interval(1 << 20, bits_).hi)) return false;
    for (Expr f = fact_.e; derivatives_.size() < kOrder; derivatives_.push_back(f)) {
      const std::optional<Expr> next = f.size() < kLargest ? derivative(f, names_[cut_[0]]) : std::nullopt;
      if (!next) return false;
      f = *next;
    }
    return true;
  }

  Rehearsal run(long boxes, bool taylor) {
    result_ = {.by_taylor = taylor};
    boxes_ = boxes;
    result_.outcome = settle(start_, 0);
    for (const std::size_t i : cut_) {
      if (result_.depth > 0 || taylor) result_.cut.push_back(names_[i]);
    }
    return result_;
  }

 private:
  static constexpr std::size_t kOrder = 4;
  static constexpr long kDeepest = 100;

  Interval value(const Expr& e) { return evaluator_[evaluator_.add(e)]; }

  Interval range(const Sides& box) {
    evaluator_.move_to(box);
    const auto may_vanish = [&](const Expr& e) { return allows(signs_in(value(e)), Sign::Zero); };
    return std::ranges::any_of(nonzero_, may_vanish) ? Interval::unknown(bits_) : value(fact_.e);
  }

  Interval taylor_range(const Sides& box, const Sides& centre) {
    Interval total = range(box).smooth ? value(derivatives_.back()) : Interval::unknown(bits_);
    if (!total.smooth) return Interval::unknown(bits_);
    const Interval step = box[cut_[0]] - centre[cut_[0]];
    evaluator_.move_to(centre);
    for (std::size_t k = kOrder; k > 0; --k)
      total = value(k == 1 ? fact_.e : derivatives_[k - 2]) + total * step / Interval(k, bits_);
    return total;
  }

  // Coq's choice: halfway, or twice as far out.
  Interval middle(const Interval& x) const {
    const Interval lo(x.lo, x.lo, bits_), hi(x.hi, x.hi, bits_), two(2, bits_);
    const auto outwards = [&](const Interval& end, int side) {
      return !end.lo.is_finite() || end.lo.sign() == -side ? Interval(0, bits_)
             : end.lo.sign() == 0                          ? Interval(side, bits_)
                                                           : end * two;
    };
    const Float mid = (!x.hi.is_finite() ? outwards(lo, 1) : !x.lo.is_finite() ? outwards(hi, -1) : (lo + hi) / two).lo;
    return {mid, mid, bits_};
  }

  Rehearsal::Outcome settle(Sides box, long depth) {
    checkpoint();
    result_.depth = std::max(result_.depth, depth);
    Sides centre = box;
    for (const std::size_t i : cut_) centre[i] = middle(box[i]);
    if (!result_.by_taylor && implies(signs_in(range(box)), fact_.sign)) return Works;
    if (result_.by_taylor && implies(signs_in(taylor_range(box, centre)), fact_.sign & Sign::NonZero)) return Works;
    const Sign there = signs_in(range(centre));
    if (!implies(there, fact_.sign)) return allows(there, fact_.sign) ? Blurred : Fails;
    if (cut_.empty() || --boxes_ < 0 || depth >= kDeepest) return Fails;
    const std::size_t i = cut_[depth % cut_.size()];
    Sides left = box;
    left[i].hi = box[i].lo = centre[i].lo;
    const Rehearsal::Outcome first = settle(left, depth + 1);
    return first == Works ? settle(box, depth + 1) : first;
  }

  const Fact& fact_;
  long bits_, boxes_ = 0;
  std::vector<std::string> names_;
  Evaluator<Interval> evaluator_;
  Sides start_;
  std::vector<std::size_t> cut_;
  std::vector<Expr> nonzero_, derivatives_;
  Rehearsal result_;
};

}  // namespace

Rehearsal rehearse(const Fact& fact, const Ranges& ranges, const std::vector<std::string>& variables, long bits,
                   bool needs_taylor) {
  // Coq takes some milliseconds for a box, and ten times as long for a Taylor model.
  constexpr long kFewBoxes = 30, kTaylorBoxes = 150, kManyBoxes = 200;
  Bisection bisection(fact, ranges, variables, bits);
  Rehearsal run = needs_taylor ? Rehearsal() : bisection.run(kFewBoxes, false);
  if (run.outcome == Fails && bisection.prepare_taylor()) run = bisection.run(kTaylorBoxes, true);
  return run.outcome == Fails && !needs_taylor ? bisection.run(kManyBoxes, false) : run;
}

}  // namespace regret::coq
