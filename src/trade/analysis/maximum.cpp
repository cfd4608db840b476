// The maximum of a curve is at an end of an arc, along a constant arc, or at a peak inside one.
#include <algorithm>
#include <array>

#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/trade/analysis/peaks.hpp"

namespace regret::trade {
namespace {

struct Contender {
  Maximiser at;
  Real value;
  Interval bounds;
};

class Contenders {
 public:
  /// Only those that may still be the greatest are kept.
  void add(std::vector<Contender>& list, const Maximiser& at, const Real& value) {
    checkpoint();
    const Interval bounds(value.ball(value.expr() && value.expr()->contains(Kind::Integral) ? 48 : 96));
    to_beat_ = std::max(to_beat_, bounds.lo);
    if (!(bounds.hi < to_beat_)) list.push_back({at, value, bounds});
  }
  /// A rough ceiling on an arc, whose floor joins the race. Of thousands of short arcs, few need more than this.
  Float glance(const Arc& arc) {
    constexpr long kBits = 64;
    if (arc.formula.contains(Kind::Integral) || !arc.from.is(Kind::Number) || !arc.to.is(Kind::Number))
      return Float::infinity(1);
    Evaluator<Interval> at({kPrice}, kBits);
    const std::size_t value = at.add(arc.formula);
    at.move_to(std::array{hull(Interval(arc.from.number(), kBits), Interval(arc.to.number(), kBits))});
    to_beat_ = std::max(to_beat_, at[value].lo);
    return at[value].hi;
  }
  const Float& to_beat() const { return to_beat_; }

 private:
  Float to_beat_ = Float::infinity(-1);
};

// From left to right.
std::vector<Contender> contenders_of(const std::vector<Arc>& curve) {
  Contenders race;
  std::vector<Float> ceilings;
  ceilings.reserve(curve.size());
  for (const Arc& arc : curve) ceilings.push_back(race.glance(arc));
  std::vector<std::vector<Contender>> starts(curve.size()), ends(curve.size());
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const Arc& arc = curve[i];
    if (ceilings[i] < race.to_beat()) continue;
    if (arc.formula.is_closed()) {
      race.add(starts[i], {arc.from, arc.to}, arc.formula);
      continue;
    }
    const bool shared = i > 0 && curve[i - 1].to == arc.from && curve[i - 1].includes_to;
    if (arc.includes_from && !shared)
      race.add(starts[i], {arc.from, arc.from}, value_at(arc.formula, kPrice, arc.from));
    const bool before_plateau = i + 1 < curve.size() && curve[i + 1].formula.is_closed() &&
                                curve[i + 1].from == arc.to && curve[i + 1].includes_from;
    if (arc.includes_to && !before_plateau) race.add(ends[i], {arc.to, arc.to}, value_at(arc.formula, kPrice, arc.to));
  }
  std::vector<Contender> all;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const Arc& arc = curve[i];
    all.insert(all.end(), starts[i].begin(), starts[i].end());
    if (!arc.formula.is_closed() && arc.from != arc.to && !(ceilings[i] < race.to_beat())) {
      for (const Real& p : peaks(arc, race.to_beat())) race.add(all, {p, p}, value_at(arc.formula, kPrice, p));
    }
    all.insert(all.end(), ends[i].begin(), ends[i].end());
  }
  std::erase_if(all, [&](const Contender& one) { return one.bounds.hi < race.to_beat(); });
  return all;
}

Maximum greatest_of(const std::vector<Arc>& curve) {
  std::optional<Maximum> top;
  for (const Contender& next : contenders_of(curve)) {
    const std::optional<int> sign = top ? try_compare(next.value, top->value) : 1;
    if (sign == 1) top = Maximum{next.value, {next.at}};
    if (sign.value_or(0) != 0) continue;
    if (!sign) top = Maximum{max(top->value, next.value), top->at, false};
    Real& last = top->at.back().to;
    if (last.expr() && last.expr() == next.at.from.expr()) {
      last = next.at.to;
    } else {
      top->at.push_back(next.at);
    }
  }
  return top.value();
}

// A formula may be constant and not look it, as logarithms of proportional sums can.
bool flatten(Arc& arc) {
  if (arc.formula.is_closed() || arc.formula.contains(Kind::Integral) || !arc.formula.contains(Kind::Call))
    return false;
  const std::optional<Expr> slope = slope_of(arc.formula, kPrice);
  if (!slope || !simplify(*slope).is_zero()) return false;
  arc.formula = simplify(substitute(arc.formula, {{kPrice, (arc.from + arc.to) / 2}}));
  return true;
}

}  // namespace

Maximum maximum(const std::vector<Arc>& curve) {
  Maximum top = greatest_of(curve);
  if (top.at.size() == 1) return top;
  std::vector<Arc> flat = curve;
  bool changed = false;
  for (Arc& arc : flat) changed = flatten(arc) || changed;
  return changed ? greatest_of(flat) : top;
}

}  // namespace regret::trade
