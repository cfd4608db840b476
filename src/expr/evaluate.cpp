#include "regretcheck/expr/evaluate.hpp"

#include <algorithm>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/long_sum.hpp"
#include "regretcheck/expr/quadrature.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {
namespace {

Ball call_primitive(const Primitive& f, const Ball& x, const Ball& y) { return f.ball(x, y); }
Interval call_primitive(const Primitive& f, const Interval& x, const Interval& y) { return f.interval(x, y); }

std::optional<Rational> exactly(const Ball& x) {
  const auto ends = x.is_exact() ? x.ends() : std::nullopt;
  return ends && ends->first == ends->second ? std::optional(ends->first) : std::nullopt;
}

std::optional<Rational> exactly(const Interval& x) { return x.is_point() ? x.lo.rational() : std::nullopt; }

using IntegerRange = std::optional<std::pair<Integer, Integer>>;

IntegerRange integers_in(const Ball& x) {
  const auto n = exactly(x);
  return n && is_integer(*n) ? IntegerRange({floor(*n), floor(*n)}) : std::nullopt;
}

IntegerRange integers_in(const Interval& x) {
  const auto lo = x.lo.rational(), hi = x.hi.rational();
  return lo && hi ? IntegerRange({ceil(*lo), floor(*hi)}) : std::nullopt;
}

// A value found at one point says nothing about the points around it.
Ball pointwise(Ball x, bool) { return x; }
Interval pointwise(Interval x, bool constant) {
  x.smooth = x.smooth && constant;
  return x;
}

template <class Number, class Operand>
Number one_node(const Expr& node, long bits, const Operand& operand) {
  const std::size_t count = node.args().size();
  const auto fold = [&](auto operation) -> Number {
    if (count == 1) return operand(0);  // the writer of Coq proofs marks a term so
    Number total = operation(operand(0), operand(1));
    for (std::size_t i = 2; i < count; ++i) total = operation(total, operand(i));
    return total;
  };
  switch (node.kind()) {
    case Kind::Number:
      return Number(node.number(), bits);
    case Kind::Pi:
      return Number::pi(bits);
    case Kind::Add:
      return fold(std::plus());
    case Kind::Mul:
      return fold(std::multiplies());
    case Kind::Neg:
      return -operand(0);
    case Kind::Div:
      return operand(0) / operand(1);
    case Kind::Pow:
      return pow(operand(0), operand(1));
    case Kind::Call:
      return call_primitive(primitive(node.function()), operand(0), operand(count - 1));
    default:
      return Number::unknown(bits);
  }
}

}  // namespace

template <class Number>
Evaluator<Number>::Evaluator(std::vector<std::string> variables, long bits, long max_terms)
    : variables_(std::move(variables)), bits_(bits), max_terms_(max_terms) {
  for (const std::string& name : variables_) {
    handles_[Expr::symbol(name)] = slots_.size();  // a later variable hides an earlier one of its name
    slots_.push_back({Expr::symbol(name), {}, Number::unknown(bits), stamp_});
  }
}

template <class Number>
std::size_t Evaluator<Number>::add(const Expr& e) {
  if (const auto known = handles_.find(e); known != handles_.end()) return known->second;
  if (e.is(Kind::Named)) {
    const std::size_t body = add(unfold(e));
    return handles_[e] = body;
  }
  Slot slot{e};
  const std::size_t count = e.is(Kind::Sum) || e.is(Kind::Integral) ? 2 : e.args().size();
  for (std::size_t i = 0; i < count; ++i) slot.operands.push_back(add(e[i]));
  slots_.push_back(std::move(slot));
  return handles_[e] = slots_.size() - 1;
}

template <class Number>
void Evaluator<Number>::move_to(std::span<const Number> point) {
  checkpoint();
  ++stamp_;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    slots_[i].value = point[i];
    slots_[i].stamp = stamp_;
  }
}

template <class Number>
const Number& Evaluator<Number>::operator[](std::size_t handle) {
  Slot& slot = slots_[handle];
  if (slot.stamp != stamp_ && (slot.stamp == 0 || slot.moves)) {
    if (bits_ > 1000 || handle % 256 == 255) checkpoint();
    slot.value = compute(slot);
    slot.stamp = stamp_;
  }
  return slot.value;
}

template <class Number>
Number Evaluator<Number>::compute(const Slot& slot) {
  if (slot.node.is(Kind::Sum)) return pointwise(sum(slot), slot.node.is_closed());
  if (slot.node.is(Kind::Integral)) return pointwise(integrate(slot), slot.node.is_closed());
  return one_node<Number>(slot.node, bits_, [&](std::size_t i) -> const Number& { return (*this)[slot.operands[i]]; });
}

template <class Number>
Number Evaluator<Number>::sum(const Slot& slot) {
  const auto from = exactly((*this)[slot.operands[0]]);
  const auto to = integers_in((*this)[slot.operands[1]]);
  if (!from || !to || !is_integer(*from)) return Number::unknown(bits_);
  constexpr long kLong = 1000;
  if (max_terms_ > 10 * kLong && slot.node.is_closed() && to->first == to->second && to->second - *from > kLong)
    return Number(long_sum(expand(slot.node[2]), slot.node.name(), floor(*from), to->second, bits_));
  if (to->second - *from >= max_terms_) return Number::unknown(bits_);
  std::vector<std::string> names = variables_;
  names.push_back(slot.node.name());
  std::vector<Number> point(names.size());
  for (std::size_t i = 0; i < variables_.size(); ++i) point[i] = slots_[i].value;
  const long count = std::max(1L, small_integer(to->second - *from + 1).value_or(1));
  Evaluator inner(names, bits_,
                  std::max(max_terms_ / count, std::clamp(max_terms_ / 30, 4L, 100L)));  // nested sums share the limit
  const std::size_t term = inner.add(slot.node[2]);
  Number total(0, bits_), totals = total;  // the latter, over the values of the upper limit
  for (Rational index = *from; index <= to->second; ++index) {
    point.back() = Number(index, bits_);
    inner.move_to(point);
    total = total + inner[term];
    if constexpr (std::is_same_v<Number, Ball>) {
      if (!total.is_finite()) return total;
    }
    totals = index <= to->first ? total : hull(totals, total);
  }
  return totals;
}

template <class Number>
Number Evaluator<Number>::integrate(const Slot& slot) {
  Bindings point;
  std::map<std::string, Interval> ranges;
  for (const std::string& name : slot.node.symbols()) {
    const auto variable = handles_.find(Expr::symbol(name));
    if (variable == handles_.end() || variable->second >= variables_.size()) return Number::unknown(bits_);
    const Number& value = slots_[variable->second].value;
    if (const auto exact = exactly(value)) {
      point.emplace(name, *exact);
    } else {
      ranges.emplace(name, Interval(value));
    }
  }
  return Number(quadrature(expand(substitute(slot.node, point)), bits_, ranges));
}

template class Evaluator<Ball>;
template class Evaluator<Interval>;

Interval enclose_node(const Expr& node, long bits, const std::function<const Interval&(std::size_t)>& operand) {
  return one_node<Interval>(node, bits, operand);
}

Ball enclose(const Expr& closed, long bits) {
  Evaluator<Ball> evaluator({}, bits);
  return evaluator[evaluator.add(closed)];
}

}  // namespace regret
