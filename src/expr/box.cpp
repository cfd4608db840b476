#include "regretcheck/expr/box.hpp"

#include <algorithm>

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {
namespace {

constexpr long kBoxBits = 128;
constexpr std::size_t kMaxBoundBits = 4096;

Bounds bounds_product(const Bounds& x, const Bounds& y) {
  const auto [lo, hi] = std::minmax({x.lo * y.lo, x.lo * y.hi, x.hi * y.lo, x.hi * y.hi});
  return {lo, hi};
}

std::optional<Bounds> bounds_power(const Bounds& x, long n) {
  const bool spans_zero = x.lo <= 0 && x.hi >= 0;
  if ((n < 0 && spans_zero) || std::max(bit_size(x.lo), bit_size(x.hi)) * std::abs(n) > kMaxBoundBits)
    return std::nullopt;
  const auto left = exact_power(x.lo, n), right = exact_power(x.hi, n);
  if (!left || !right) return std::nullopt;
  return Bounds{n % 2 == 0 && spans_zero ? 0 : std::min(*left, *right), std::max(*left, *right)};
}

std::optional<Bounds> exact_bounds(const Expr& e, const Box& box) {
  if (e.is(Kind::Number)) return Bounds{e.number(), e.number()};
  if (e.is(Kind::Symbol)) return box.at(e.name());
  const bool power = e.is(Kind::Pow) && e[1].is(Kind::Number) && small_integer(e[1].number(), 1000);
  if (!power && !e.is(Kind::Add) && !e.is(Kind::Neg) && !e.is(Kind::Mul) && !e.is(Kind::Div)) return std::nullopt;
  std::optional<Bounds> total = bounds_on(e[0], box);
  if (!total) return total;
  if (power) return bounds_power(*total, *small_integer(e[1].number()));
  if (e.is(Kind::Neg)) return Bounds{-total->hi, -total->lo};
  for (std::size_t i = 1; i < e.args().size(); ++i) {
    std::optional<Bounds> next = bounds_on(e[i], box);
    if (next && e.is(Kind::Div)) next = bounds_power(*next, -1);
    if (!next) return next;
    total = e.is(Kind::Add) ? Bounds{total->lo + next->lo, total->hi + next->hi} : bounds_product(*total, *next);
  }
  return total;
}

std::optional<Bounds> rounded_bounds(const Expr& e, const Box& box) {
  std::vector<Interval> point;
  for (const std::string& name : e.symbols()) {
    point.push_back(hull(Interval(box.at(name).lo, kBoxBits), Interval(box.at(name).hi, kBoxBits)));
  }
  Evaluator<Interval> evaluator(e.symbols(), kBoxBits);
  const std::size_t handle = evaluator.add(e);
  evaluator.move_to(point);
  // An end too near 0 to be written out moves outwards.
  const auto written = [](const Float& end, int side) -> std::optional<Rational> {
    constexpr long kTiny = -1000;
    if (const auto exact = end.rational()) return exact;
    if (!end.is_finite() || end.ball(kBoxBits).magnitude() >= kTiny) return std::nullopt;
    return end.sign() == side ? side * exact_power(2, kTiny).value() : Rational(0);
  };
  const auto lo = written(evaluator[handle].lo, -1), hi = written(evaluator[handle].hi, 1);
  return lo && hi ? std::optional(Bounds{*lo, *hi}) : std::nullopt;
}

bool evident_on(const Cond& cond, const Box& box) {
  const auto evident = [&](const Cond& part) { return evident_on(part, box); };
  if (cond.type == Cond::Type::And) return std::ranges::all_of(cond.parts, evident);
  if (cond.type == Cond::Type::Or) return std::ranges::any_of(cond.parts, evident);
  if (cond.type == Cond::Type::Not) return false;
  const auto gap = bounds_on(cond.left - cond.right, box);
  if (!gap) return false;
  for (int sign = gap->lo.sign(); sign <= gap->hi.sign(); ++sign) {
    if (!holds(cond.relation, sign)) return false;
  }
  return true;
}

bool holds_by_bisection(const Cond& cond, Box box) {
  constexpr int kMaxBoxes = 600;
  std::erase_if(box, [&](const auto& side) {
    return std::ranges::none_of(comparisons(cond), [&](const Cond& part) {
      return part.left.depends_on(side.first) || part.right.depends_on(side.first);
    });
  });
  std::vector<Box> pending{box};
  for (int tried = 0; !pending.empty(); ++tried) {
    checkpoint();
    Box part = std::move(pending.back());
    pending.pop_back();
    if (evident_on(cond, part)) continue;
    if (tried > kMaxBoxes || part.empty() || pending.size() > 60) return false;
    Bounds& widest =
        std::ranges::max_element(part, {}, [](const auto& side) { return side.second.hi - side.second.lo; })->second;
    const Bounds whole = widest;
    widest.hi = (whole.lo + whole.hi) / 2;
    pending.push_back(part);
    widest = {widest.hi, whole.hi};
    pending.push_back(part);
  }
  return true;
}

}  // namespace

std::optional<Bounds> bounds_on(const Expr& e, const Box& box) {
  const std::optional<Bounds> exact = exact_bounds(e, box);
  return exact ? exact : rounded_bounds(e, box);
}

bool holds_on(const Cond& cond, const Box& box) { return evident_on(cond, box) || holds_by_bisection(cond, box); }

bool is_defined_on(const Expr& e, const Box& box) {
  return std::ranges::all_of(subterms(e), [&](const Expr& node) {
    if (!holds_on(domain_of(node), box)) return false;
    if (!node.is(Kind::Integral) && !node.is(Kind::Sum)) return true;
    const auto from = bounds_on(node[0], box), to = bounds_on(node[1], box);
    if (!from || !to) return false;
    Box inner = box;
    inner[node.name()] = {std::min(from->lo, to->lo), std::max(from->hi, to->hi)};
    return is_defined_on(node[2], inner);
  });
}

}  // namespace regret
