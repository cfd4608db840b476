#include "regretcheck/prover/kernel/boxes.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/expr/evaluate.hpp"

namespace regret {
namespace {

using Box = std::vector<Interval>;

constexpr long kFirstBits = 96, kMostBits = 1536, kMostTerms = 20'000;
constexpr std::size_t kLargestDerivative = 20'000;

Interval point(const Float& x, long bits) { return {x, x, bits}; }
bool is_bounded(const Interval& x) { return x.lo.is_finite() && x.hi.is_finite(); }

// A point of x: halfway, on a logarithmic scale where x spans many magnitudes.
Float middle(const Interval& x) {
  const Interval lo = point(x.lo, x.bits), hi = point(x.hi, x.bits), two(2, x.bits), eight(8, x.bits);
  if (x.lo.sign() < 0 && x.hi.sign() <= 0) return (-point(middle(-x), x.bits)).lo;
  if (x.lo.sign() < 0 && (!is_bounded(x) || (eight * eight).lo < (hi - lo).lo)) return {};
  Float mid;
  if (!x.hi.is_finite()) {
    mid = (lo * lo + two).lo;
  } else if (x.lo.sign() > 0 ? (eight * lo).lo < x.hi : x.lo.sign() == 0 && eight.lo < x.hi) {
    mid = sqrt((x.lo.sign() > 0 ? lo : two) * hi).lo;
  } else {
    mid = ((lo + hi) / two).lo;
  }
  return std::clamp(mid, x.lo, x.hi);
}

// The goal at one precision. Its target is `sign`, which is positive or not negative, for `f`.
class Bounder {
 public:
  Bounder(const Expr& f, const std::vector<Fact>& facts, const std::vector<std::string>& names, long bits)
      : bits_(bits),
        facts_(facts),
        names_(names),
        on_box_(names, bits, kMostTerms),
        at_point_(names, bits, kMostTerms),
        orders_(names.size(), {f}) {}

  long bits() const { return bits_; }

  /// Whether the facts fail on all of the box (-1), hold on all of it (1), or neither is plain (0).
  int facts_on(const Box& box) {
    on_box_.move_to(box);
    int verdict = 1;
    for (const Fact& fact : facts_) {
      const Sign sign = signs_in(on_box_[on_box_.add(fact.e)]);
      if (!allows(sign, fact.sign)) return -1;
      if (!implies(sign, fact.sign)) verdict = 0;
    }
    return verdict;
  }

  Interval value(const Box& box) { return evaluate(on_box_, box, f()); }

  /// The range of the partial derivative; not smooth if f may not be, on this box.
  Interval slope(const Box& box, std::size_t i, std::size_t highest) { return derivative_range(box, i, 1, highest); }

  /// f(centre) + the slopes times the distance from the centre.
  Interval mean_value(const Box& box, const std::vector<Interval>& slopes) {
    const Box centre = centre_of(box);
    Interval total = evaluate(at_point_, centre, f());
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (!box[i].is_point()) total = total + slopes[i] * (box[i] - centre[i]);
    }
    return total;
  }

  Box centre_of(Box box) const {
    for (Interval& x : box) x = point(middle(x), bits_);
    return box;
  }

 private:
  const Expr& f() const { return orders_.front().front(); }

  static Interval evaluate(Evaluator<Interval>& evaluator, const Box& box, const Expr& e) {
    evaluator.move_to(box);
    return evaluator[evaluator.add(e)];
  }

  // Each derivative's range is narrowed by the next one's, through the mean value theorem.
  Interval derivative_range(const Box& box, std::size_t i, std::size_t order, std::size_t highest) {
    std::vector<Expr>& known = orders_[i];
    if (known.size() == order) {
      const auto next = known.back().size() < kLargestDerivative ? derivative(known.back(), names_[i]) : std::nullopt;
      if (!next) return Interval::unknown(bits_);
      known.push_back(*next);
    }
    const Expr d = known[order];
    Interval range = on_box_[on_box_.add(d)];  // `value` has moved there
    if (order == highest || !range.smooth || is_one_sided(signs_in(range))) return range;
    const Interval next = derivative_range(box, i, order + 1, highest);
    if (!next.smooth) return range;
    Box anchor = box;
    anchor[i] = point(is_bounded(box[i]) ? middle(box[i]) : box[i].lo.is_finite() ? box[i].lo : box[i].hi, bits_);
    if (!is_bounded(anchor[i])) return range;
    return meet(range, evaluate(at_point_, anchor, d) + next * (box[i] - anchor[i]));
  }

  long bits_;
  const std::vector<Fact>& facts_;
  const std::vector<std::string>& names_;
  Evaluator<Interval> on_box_, at_point_;
  std::vector<std::vector<Expr>> orders_;  ///< f and its derivatives, for each variable
};

class BoxSearch {
 public:
  BoxSearch(const Goal& goal, long budget) : budget_(budget), deepest_(40 + 8 * static_cast<long>(std::sqrt(budget))) {
    const bool flip = implies(goal.target.sign, Sign::NonPositive);
    f_ = flip ? -goal.target.e : goal.target.e;
    sign_ = flip ? -goal.target.sign : goal.target.sign;
    std::set<std::string> names(f_.symbols().begin(), f_.symbols().end());
    for (const Fact& fact : goal.facts.list()) {
      // A range of one variable is in the box already.
      const Linear form = linearize(fact.e);
      if (fact.sign != Sign::NonZero && form.terms.size() == 1 && form.terms.begin()->first.is(Kind::Symbol)) continue;
      facts_.push_back(fact);
      names.insert(fact.e.symbols().begin(), fact.e.symbols().end());
    }
    names_.assign(names.begin(), names.end());
    if (names_.empty()) names_.emplace_back();
    for (const std::string& name : names_) {
      whole_.push_back(goal.facts.integers().contains(name));
      start_.push_back(name.empty() ? Interval(0, kFirstBits) : range_of_variable(goal.facts, name));
    }
  }

  BoxOutcome run() {
    outcome_.proved = settle(start_, 0, 0);
    return std::move(outcome_);
  }

 private:
  static Interval range_of_variable(const Facts& facts, const std::string& name) {
    const Range range = facts.range(Expr::symbol(name));
    const auto end = [&](const Bound& bound, int side) {
      const Integer inward = side > 0 ? ceil(bound.value) : floor(bound.value);
      if (!facts.integers().contains(name)) return Interval(bound.value, kMostBits);
      return Interval(inward + (bound.strict && inward == bound.value ? side : 0), kMostBits);
    };
    Interval x(range.lower ? end(*range.lower, 1).lo : Float::infinity(-1),
               range.upper ? end(*range.upper, -1).hi : Float::infinity(1), kFirstBits);
    x.hi = std::max(x.lo, x.hi);
    return x;
  }

  Bounder& bounder(std::size_t level) {
    while (bounders_.size() <= level) bounders_.emplace_back(f_, facts_, names_, kFirstBits << (2 * bounders_.size()));
    return bounders_[level];
  }

  bool stop(const Box& box) {
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (!names_[i].empty()) outcome_.box.emplace(names_[i], box[i]);
    }
    return false;
  }

  bool settle(Box box, std::size_t level, long depth) {
    outcome_.exhausted = --budget_ < 0;
    if (outcome_.exhausted || depth > deepest_) return stop(box);
    Bounder& bound = bounder(level);
    for (Interval& x : box) x.bits = bound.bits();
    const int inside = bound.facts_on(box);
    if (inside < 0) return true;
    std::vector<Interval> slopes;
    Box lowest = box;
    if (is_settled_by_bounds(bound, lowest, slopes)) return true;
    // Outside the region the target need not hold, so only a box within it may shrink to where f is least.
    if (inside > 0) box = lowest;

    Box centre = bound.centre_of(box);
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (whole_[i]) centre[i] = point(floor(centre[i]).lo, bound.bits());
    }
    const int centre_inside = bound.facts_on(centre);
    const Interval at_centre = bound.value(centre);
    outcome_.fails = centre_inside > 0 && !allows(signs_in(at_centre), sign_);
    if (outcome_.fails) return stop(centre);

    const std::optional<std::size_t> i = widest(box, centre, slopes, inside == 0 || depth % 4 == 3, depth);
    const bool blurred = !i || (at_centre.lo.sign() < 0 && at_centre.hi.sign() > 0 && at_centre.smooth);
    if (blurred && bound.bits() < kMostBits) return settle(box, level + 1, depth);
    if (!i) return stop(box);
    Box left = box;
    left[*i].hi = centre[*i].lo;
    box[*i].lo = whole_[*i] ? std::max((centre[*i] + Interval(1, bound.bits())).lo, centre[*i].lo) : centre[*i].lo;
    if (blurred) level = 0;  // an exact zero: more bits will not help
    return settle(left, level, depth + 1) && settle(box, level, depth + 1);
  }

  // Shrinks the box to the face on which f is least, for each variable in which it is monotone.
  bool is_settled_by_bounds(Bounder& bound, Box& box, std::vector<Interval>& slopes) const {
    while (true) {
      const Interval range = bound.value(box);
      if (implies(signs_in(range), sign_)) return true;
      slopes.assign(box.size(), Interval::unknown(bound.bits()));
      if (!range.smooth || (sign_ != Sign::Positive && sign_ != Sign::NonNegative)) return false;
      const auto free = std::ranges::count_if(box, [](const Interval& x) { return !x.is_point(); });
      bool smooth = true, shrunk = false;
      Box face = box;
      for (std::size_t i = 0; i < box.size(); ++i) {
        if (box[i].is_point()) continue;
        slopes[i] = bound.slope(box, i, free == 1 ? 4 : 1);
        smooth = smooth && slopes[i].smooth;
        const Float& end = slopes[i].lo.sign() >= 0 ? box[i].lo : box[i].hi;
        if (!slopes[i].smooth || !is_one_sided(signs_in(slopes[i])) || !end.is_finite()) continue;
        face[i] = point(end, bound.bits());
        shrunk = true;
      }
      if (!shrunk) return smooth && free > 0 && implies(signs_in(bound.mean_value(box, slopes)), sign_);
      box = face;
    }
  }

  // The variable to cut: the one that moves f most, or else each in turn.
  std::optional<std::size_t> widest(const Box& box, const Box& centre, const std::vector<Interval>& slopes,
                                    bool in_turn, long depth) const {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < box.size(); ++i) {
      const bool advances = box[i].lo < (whole_[i] ? centre[i] + Interval(1, centre[i].bits) : centre[i]).lo;
      if (advances && centre[i].lo < box[i].hi && centre[i].lo.ball(2).magnitude() < (1 << 14)) open.push_back(i);
    }
    if (open.empty()) return std::nullopt;
    // NOLINTNEXTLINE(misc-redundant-expression): an interval less itself reaches to its width
    const auto spread = [&](std::size_t i) { return abs(slopes[i] * (box[i] - box[i])).hi; };
    if (in_turn || !std::ranges::all_of(open, [&](std::size_t i) { return spread(i).is_finite(); })) {
      return open[(depth + depth / 12) % open.size()];
    }
    return *std::ranges::max_element(open, [&](std::size_t i, std::size_t j) { return spread(i) < spread(j); });
  }

  Expr f_;
  Sign sign_;
  std::vector<Fact> facts_;
  std::vector<std::string> names_;
  std::vector<bool> whole_;
  Box start_;
  std::deque<Bounder> bounders_;
  long budget_, deepest_;
  BoxOutcome outcome_;
};

}  // namespace

BoxOutcome search_boxes(const Goal& goal, long budget) { return BoxSearch(goal, budget).run(); }

}  // namespace regret
