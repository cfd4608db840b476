#include "regretcheck/algebra/facts.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_map>

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {
namespace {

constexpr long kGlanceBits = 64;

struct Known {
  Interval interval;
  Sign sign = Sign::Any;
};

Interval interval_of(const Range& range) {
  return {range.lower ? Interval(range.lower->value, kGlanceBits).lo : Float::infinity(-1),
          range.upper ? Interval(range.upper->value, kGlanceBits).hi : Float::infinity(1), kGlanceBits};
}

// Raises the precision while the sign is unclear. Integrals are left alone: they cost too much for a glance.
Interval closed_interval(const Expr& e) {
  constexpr long kMostBits = 1024, kMostTerms = 2000;
  Interval best = Interval::unknown(kGlanceBits);
  for (long bits = kGlanceBits; bits <= kMostBits && !is_settled(signs_in(best)) && !e.contains(Kind::Integral);
       bits *= 4) {
    Evaluator<Ball> evaluator({}, bits, kMostTerms);
    best = Interval(evaluator[evaluator.add(e)]);
  }
  return best;
}

}  // namespace

// Everything is worked out in two passes. The first bounds the terms that occur in the facts, and the second uses
// those bounds, so no answer depends on itself or on the order of the questions.
class Facts::State {
 public:
  State(std::vector<Fact> list, std::set<std::string> whole) : facts(std::move(list)), integers(std::move(whole)) {
    for (const Fact& fact : facts) {
      const bool strict = !allows(fact.sign, Sign::Zero);
      if (implies(fact.sign, Sign::NonNegative)) constraints_.push_back({linearize(fact.e), strict});
      if (implies(fact.sign, Sign::NonPositive)) constraints_.push_back({linearize(-fact.e), strict});
      if (fact.sign == Sign::NonZero) nonzero_.push_back(linearize(fact.e));
    }
  }

  const Known& know(const Expr& e, bool second) {
    auto& memory = known_[second ? 1 : 0];
    if (const auto found = memory.find(e); found != memory.end()) return found->second;
    checkpoint();
    Known known = from_operands(e, second);
    for (const Fact& fact : facts) known.sign = known.sign & (fact.e == e ? fact.sign : Sign::Any);
    if (!e.is_closed() || !is_settled(known.sign)) {
      const Linear form = linearize(e);
      if (needs_linear_reasoning(e, form, known.sign)) {
        const Range bounds = range(form, second);
        known.sign = known.sign & signs_within(bounds);
        if (!bounds.empty) known.interval = meet(known.interval, interval_of(bounds));
      }
      if (std::ranges::any_of(nonzero_, [&](const Linear& other) { return is_multiple(form, other); })) {
        known.sign = known.sign & Sign::NonZero;
      }
    }
    const Float zero;
    if (!allows(known.sign, Sign::Negative))
      known.interval = meet(known.interval, {zero, Float::infinity(1), kGlanceBits});
    if (!allows(known.sign, Sign::Positive))
      known.interval = meet(known.interval, {Float::infinity(-1), zero, kGlanceBits});
    return memory.emplace(e, std::move(known)).first->second;
  }

  // Uses the facts that are connected to the form by shared terms, or all of them.
  Range range(const Linear& form, bool second, bool every_fact = false) {
    std::set<Expr> terms;
    for (const auto& [term, coefficient] : form.terms) terms.insert(term);
    std::vector<const Constraint*> used;
    for (std::size_t before = -1; before != used.size();) {
      before = used.size();
      for (const Constraint& constraint : constraints_) {
        const auto shared = [&](const auto& term) { return terms.contains(term.first); };
        if (std::ranges::count(used, &constraint) > 0 ||
            (!every_fact && std::ranges::none_of(constraint.form.terms, shared)))
          continue;
        used.push_back(&constraint);
        for (const auto& [term, coefficient] : constraint.form.terms) terms.insert(term);
      }
    }
    std::deque<Constraint> bounds;
    for (const Expr& term : terms) {
      const bool own = form.terms.contains(term);
      if (term.is(Kind::Symbol) || (!own && !second && !term.is_closed())) continue;
      const Known known = own || term.is_closed() ? from_operands(term, second) : know(term, false);
      for (const int side : {1, -1}) {
        const auto end = (side > 0 ? known.interval.lo : known.interval.hi).rational();
        if (!end || bit_size(*end) > 2000) continue;
        const bool strict = *end == 0 && !allows(known.sign, Sign::Zero);
        used.push_back(&bounds.emplace_back(Linear{{{term, side}}, -side * *end}, strict));
      }
    }
    return range_of(form, used);
  }

  const std::vector<Fact> facts;
  const std::set<std::string> integers;

 private:
  // Elimination is the costly part, so it is skipped where the operands' ranges already say as much.
  bool needs_linear_reasoning(const Expr& e, const Linear& form, Sign sign) const {
    constexpr std::size_t kMostTerms = 16;
    if (form.terms.size() > kMostTerms) return false;
    if (e.is(Kind::Add) && !is_settled(sign)) return true;
    const bool scaled_variable = form.terms.size() == 1 && form.terms.begin()->first.is(Kind::Symbol);
    if (scaled_variable) return e.is(Kind::Symbol);
    return std::ranges::any_of(constraints_, [&](const Constraint& constraint) {
      const auto shared = std::ranges::count_if(
          form.terms, [&](const auto& term) { return constraint.form.terms.contains(term.first); });
      return shared >= (e.is(Kind::Add) ? 2 : 1);
    });
  }

  Known from_operands(const Expr& e, bool second) {
    if (e.is(Kind::Named)) return know(expand(e), second);
    if (e.is(Kind::Sum) || e.is(Kind::Integral)) {
      const Interval interval = e.is_closed() ? closed_interval(e) : Interval::unknown(kGlanceBits);
      return {interval, signs_in(interval)};
    }
    Interval interval =
        enclose_node(e, kGlanceBits, [&](std::size_t i) -> const Interval& { return know(e[i], second).interval; });
    if (e.is_closed() && !is_settled(signs_in(interval))) interval = meet(closed_interval(e), interval);
    return {interval, signs_in(interval) & sign_from_operands(e, second)};
  }

  Sign sign_from_operands(const Expr& e, bool second) {
    using enum Sign;
    const auto sign = [&](const Expr& part) { return know(part, second).sign; };
    const auto size = [&](const Expr& part) {
      return (sign(part) & Zero) | only_if(allows(sign(part), NonZero), Positive);
    };
    Sign total = e.is(Kind::Add) ? Zero : Positive;
    switch (e.kind()) {
      case Kind::Add:
      case Kind::Mul:
        for (const Expr& part : e.args()) total = e.is(Kind::Add) ? total + sign(part) : total * sign(part);
        return total;
      case Kind::Neg:
        return -sign(e[0]);
      case Kind::Div:
        return sign(e[0]) * (sign(e[1]) & NonZero);
      case Kind::Pow: {
        if (!e[1].is(Kind::Number) || e[1].is_zero())
          return implies(sign(e[0]), NonNegative) ? sign(e[0]) | Positive : Any;
        const Rational& exponent = e[1].number();
        const bool odd = is_integer(exponent) && !is_integer(exponent / 2);
        return (odd ? sign(e[0]) : size(e[0])) & (exponent < 0 ? NonZero : Any);
      }
      case Kind::Call:
        if (e.is(Function::Exp) || e.is(Function::Phi)) return Positive;
        if (e.is(Function::Sqrt) || e.is(Function::Abs)) return size(e[0]);
        if (e.is(Function::Min) || e.is(Function::Max)) return sign(e[0]) | sign(e[1]);
        if (e.is(Function::Ceil)) return sign(e[0]) == Positive ? Positive : Any;
        return e.is(Function::Ln) ? sign(e[0] - 1) : Any;
      default:
        return Any;
    }
  }

  std::vector<Constraint> constraints_;
  std::vector<Linear> nonzero_;
  std::array<std::unordered_map<Expr, Known>, 2> known_;
};

Sign signs_within(const Range& range) {
  if (range.empty) return Sign::None;
  const auto beyond = [](const std::optional<Bound>& bound, int side) {
    if (!bound || bound->value.sign() == -side) return Sign::Any;
    return sign_of(side) | only_if(bound->value == 0 && !bound->strict, Sign::Zero);
  };
  return beyond(range.lower, 1) & beyond(range.upper, -1);
}

Sign signs_in(const Interval& x) {
  const int lo = x.lo.sign(), hi = x.hi.sign();
  return only_if(lo < 0, Sign::Negative) | only_if(lo <= 0 && hi >= 0, Sign::Zero) | only_if(hi > 0, Sign::Positive);
}

Facts::Facts(std::vector<Fact> facts, std::set<std::string> integers)
    : state_(std::make_shared<State>(std::move(facts), std::move(integers))) {}

Facts Facts::with(const Fact& fact) const {
  if (std::ranges::count(list(), fact) > 0) return *this;
  std::vector<Fact> more = list();
  more.push_back(fact);
  return Facts(std::move(more), integers());
}

const std::vector<Fact>& Facts::list() const { return state_->facts; }
const std::set<std::string>& Facts::integers() const { return state_->integers; }

bool Facts::mentions(const std::string& variable) const {
  return integers().contains(variable) ||
         std::ranges::any_of(list(), [&](const Fact& fact) { return fact.e.depends_on(variable); });
}

Sign Facts::sign(const Expr& e) const {
  return e.is(Kind::Number) ? sign_of(e.number().sign()) : state_->know(e, true).sign;
}
const Interval& Facts::interval(const Expr& e) const { return state_->know(e, true).interval; }
Range Facts::range(const Expr& e) const { return state_->range(linearize(e), true); }

bool Facts::is_empty() const {
  return state_->range({}, true, true).empty || std::ranges::any_of(list(), [&](const Fact& fact) {
           return fact.sign == Sign::NonZero && !allows(sign(fact.e), Sign::NonZero);
         });
}

}  // namespace regret
