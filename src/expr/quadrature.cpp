// Arb's integrator uses Gauss-Legendre rules wherever the integrand extends holomorphically around the path, and
// bisects elsewhere. So the integrand is evaluated on complex balls. A value with no imaginary part cannot depend on
// the variable that has left the real line, and may be as rough as it likes; any other must be holomorphic.
#include "regretcheck/expr/quadrature.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "regretcheck/exact/complex_ball.hpp"
#include "regretcheck/expr/box.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/kinks.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {
namespace {

constexpr long kMaxUnrolledTerms = 1000;
constexpr long kSmall = 24;  // bits below 1

Expr unrolled(const Expr& sum) {
  const auto end = [](const Expr& e) {
    return e.is(Kind::Number) ? small_integer(e.number(), 1L << 40) : std::nullopt;
  };
  const auto from = end(sum[0]), to = end(sum[1]);
  if (!from || !to || *to - *from > kMaxUnrolledTerms) return sum;
  std::vector<Expr> terms;
  for (long index = *from; index <= *to; ++index) terms.push_back(substitute(sum[2], {{sum.name(), index}}));
  return add(terms);
}

// The integrand is known to be defined on the path, so the part of a ball that spills out of a domain is dropped.
Ball real_call(const Expr& node, const Ball& x, const Ball& y) {
  Ball value = node.is(Kind::Pow) ? pow(x, y) : primitive(node.function()).ball(x, y);
  if (value.is_finite() || !x.is_finite() || !y.is_finite()) return value;
  const Interval first(x), second(y);
  return (node.is(Kind::Pow) ? pow(first, second) : primitive(node.function()).interval(first, second)).ball();
}

ComplexBall holomorphic_call(const Expr& node, const ComplexBall& x, const ComplexBall& y) {
  const auto unknown = [&] { return ComplexBall(Ball::unknown(x.bits())); };
  const auto branch = [&](const ComplexBall& test, const ComplexBall& negative, const ComplexBall& positive) {
    const int sign = test.real().sign().value_or(0);
    return sign == 0 ? unknown() : sign < 0 ? negative : positive;
  };
  if (node.is(Kind::Pow)) return pow(x, y);
  if (const Special* special = special_of(node)) return special->enclose(x);
  const Ball one(1, x.bits());
  switch (node.function()) {
    case Function::Ln:
      return ln(x);
    case Function::Exp:
      return exp(x);
    case Function::Sqrt:
      return sqrt(x);
    case Function::Phi:
      return normal_cdf(x);
    case Function::Kl:
      return x * ln(x / y) + (one - x) * ln((one - x) / (one - y));
    case Function::Abs:
      return branch(x, -x, x);
    case Function::Min:
      return branch(x - y, x, y);
    case Function::Max:
      return branch(x - y, y, x);
    case Function::Step:
      return branch(x, ComplexBall::zero(x.bits()), one);
    case Function::Floor:
    case Function::Ceil: {
      const Ball whole = real_call(node, x.real(), x.real());
      return whole.is_exact() ? whole : unknown();
    }
    default:
      return unknown();
  }
}

// With short sums written out. A kink that moves with an outer variable would make an integral look rough, so its range
// is cut there.
Expr prepared(const Expr& e) {
  if (e.is_closed() || (!e.contains(Kind::Integral) && !e.contains(Kind::Sum))) return e;
  std::vector<Expr> args;
  for (const Expr& arg : e.args()) args.push_back(prepared(arg));
  const Expr node = e.with(std::move(args));
  return node.is(Kind::Sum) ? unrolled(node) : node.is(Kind::Integral) ? cut_at_kinks(node) : node;
}

struct TooManyEvaluations : std::exception {};

// An expression laid out so that each part is computed again only when a variable in it has moved.
class Integrator {
 public:
  Integrator(long goal, const std::map<std::string, Interval>& parameters) : goal_(goal), bits_(goal + 24) {
    for (const auto& [name, value] : parameters) move(open(name), value.ball());
  }

  Ball operator()(const Expr& e) {
    return e.is_closed() ? compute(new_step(e, nullptr)).real() : value(lay_out(e)).real();
  }

  /// `e` as a function of a new variable. It points into this object.
  Integrand function(const Expr& e, const std::string& x) {
    Step& variable = open(x);
    return [this, &variable, &body = lay_out(e)](const ComplexBall& at) {
      checkpoint();
      variable.value = at;
      variable.stamp = ++clock_;
      return value(body);
    };
  }

 private:
  struct Step {
    Expr node;
    const Step* innermost = nullptr;  ///< of the variables that it depends on
    std::vector<Step*> operands;      ///< of an integral: from, to, the body, its variable, then the outer variables
    ComplexBall value;
    long stamp = 0;
  };
  struct Frame {
    Step* variable;
    std::unordered_map<Expr, Step*> steps;
  };

  Step& open(const std::string& name) {
    Step& variable = steps_.emplace_back(Step{Expr::symbol(name)});
    frames_.push_back({&variable, {{variable.node, &variable}}});
    return variable;
  }

  void move(Step& variable, const ComplexBall& value) {
    if (++clock_ % 64 == 0) checkpoint();
    if (clock_ > kMaxQuadratureEvaluations) throw TooManyEvaluations();
    variable.value = value;
    variable.stamp = clock_;
  }

  Step& lay_out(const Expr& e) {
    if (e.is_closed()) return steps_.emplace_back(Step{.node = e, .value = enclose(e, bits_)});
    std::size_t depth = frames_.size() - 1;
    while (!e.depends_on(frames_[depth].variable->node.name())) --depth;
    if (const auto known = frames_[depth].steps.find(e); known != frames_[depth].steps.end()) return *known->second;
    Step& step = new_step(e, frames_[depth].variable);
    frames_[depth].steps.emplace(e, &step);
    return step;
  }

  Step& new_step(const Expr& e, const Step* innermost) {
    Step& step = steps_.emplace_back(Step{e, innermost});
    const std::size_t count = e.is(Kind::Integral) || e.is(Kind::Sum) ? 2 : e.args().size();
    for (std::size_t i = 0; i < count; ++i) step.operands.push_back(&lay_out(e[i]));
    if (!e.is(Kind::Integral)) return step;
    Step& variable = open(e.name());
    step.operands.insert(step.operands.end(), {&lay_out(e[2]), &variable});
    frames_.pop_back();
    for (const std::string& name : e.symbols()) step.operands.push_back(&lay_out(Expr::symbol(name)));
    return step;
  }

  const ComplexBall& value(Step& step) {
    if (step.innermost != nullptr && step.stamp != step.innermost->stamp) {
      step.value = compute(step);
      step.stamp = step.innermost->stamp;
    }
    return step.value;
  }

  ComplexBall compute(const Step& step) {
    const auto operand = [&](std::size_t i) -> const ComplexBall& { return value(*step.operands[i]); };
    const auto fold = [&](auto operation) {
      ComplexBall total = step.operands.size() == 1 ? operand(0) : operation(operand(0), operand(1));
      for (std::size_t i = 2; i < step.operands.size(); ++i) total = operation(total, operand(i));
      return total;
    };
    switch (step.node.kind()) {
      case Kind::Add:
        return fold(std::plus());
      case Kind::Mul:
        return fold(std::multiplies());
      case Kind::Neg:
        return -operand(0);
      case Kind::Div:
        return operand(0) / operand(1);
      case Kind::Integral:
        return integral_of(step);
      case Kind::Pow:
      case Kind::Call: {
        const ComplexBall &x = operand(0), &y = operand(step.operands.size() - 1);
        return x.is_real() && y.is_real() ? real_call(step.node, x.real(), y.real())
                                          : holomorphic_call(step.node, x, y);
      }
      default:
        return Ball::unknown(bits_);
    }
  }

  ComplexBall integrand_at(const Step& integral, const ComplexBall& x) {
    move(*integral.operands[3], x);
    return value(*integral.operands[2]);
  }

  ComplexBall integral_of(const Step& step) {
    const ComplexBall from = value(*step.operands[0]), to = value(*step.operands[1]);
    long goal = goal_;  // there is no use in being sharper than the outer variables are
    for (std::size_t i = 4; i < step.operands.size(); ++i) {
      const ComplexBall& outer = step.operands[i]->value;
      if (!outer.is_real()) return rough_integral(step, from, to, 0);
      goal = std::min(goal, outer.known_bits() + 4);
    }
    const Integrand f = [&](const ComplexBall& x) { return integrand_at(step, x); };
    Ball result = integrate(f, from.real(), to.real(), goal, bits_);
    if (goal < goal_ || !result.is_finite() || abs_bound(result).magnitude() > -kSmall) return result;
    // The error aimed at was absolute, which says little of an integrand that is small throughout.
    const std::optional<long> scale = sampled_scale(f, from, to);
    return scale && *scale < -kSmall ? integrate(f, from.real(), to.real(), goal, bits_, *scale) : result;
  }

  // About log2 of the integral of |f|.
  std::optional<long> sampled_scale(const Integrand& f, const ComplexBall& from, const ComplexBall& to) const {
    constexpr int kSamples = 16;
    Ball total(0, bits_);
    const ComplexBall width = (to - from) / Ball(kSamples, bits_);
    for (int i = 0; i <= kSamples; ++i) total = total + abs((f(from + width * Ball(i, bits_)) * width).real());
    return total.sign() == 1 ? std::optional(total.magnitude()) : std::nullopt;
  }

  // The length of the path times a bound on the integrand: finite only if the integral is holomorphic.
  ComplexBall rough_integral(const Step& step, const ComplexBall& from, const ComplexBall& to, int depth) {
    constexpr int kLeastDepth = 1, kMostDepth = 9;
    const ComplexBall half = (to - from) / Ball(2, bits_), middle = from + half;
    if (depth >= kLeastDepth) {
      const ComplexBall bound = (to - from) * integrand_at(step, middle + half * hull(Ball(-1, bits_), Ball(1, bits_)));
      if (bound.is_finite() || depth == kMostDepth || !integrand_at(step, middle).is_finite()) return bound;
    }
    const ComplexBall left = rough_integral(step, from, middle, depth + 1);
    return left.is_finite() ? left + rough_integral(step, middle, to, depth + 1) : left;
  }

  long goal_, bits_, clock_ = 0;
  std::deque<Step> steps_;
  std::vector<Frame> frames_;  ///< the variables in scope, outermost first
};

Ball enclose_integral(const Expr& integral, long bits, const std::map<std::string, Interval>& parameters) {
  Box box;
  for (const auto& [name, value] : parameters) {
    const auto lo = value.lo.rational(), hi = value.hi.rational();
    if (!lo || !hi) return Ball::unknown(bits);
    box[name] = {*lo, *hi};
  }
  const long most_bits = integral[2].contains(Kind::Integral) ? kMaxNestedQuadratureBits : kMaxQuadratureBits;
  if (bits > most_bits || !is_defined_on(integral, box)) return Ball::unknown(bits);
  try {
    const Expr ready =
        integral.is_closed() ? integral.with({integral[0], integral[1], prepared(integral[2])}) : prepared(integral);
    if (ready.is_closed() && !ready.is(Kind::Integral)) return enclose(ready, bits);
    return Integrator(bits, parameters)(ready);
  } catch (const TooManyEvaluations&) {
    return Ball::unknown(bits);
  }
}

}  // namespace

Integrand holomorphic(const Expr& e, const std::string& x, long bits) {
  auto owner = std::make_shared<Integrator>(bits, std::map<std::string, Interval>());
  return [f = owner->function(e, x), owner](const ComplexBall& at) { return f(at); };
}

// One integral, such as an instance's mass, is asked for again and again at nearby precisions. What is remembered for
// a precision is what would be computed for it, so no result depends on earlier calls.
Ball quadrature(const Expr& integral, long bits, const std::map<std::string, Interval>& parameters) {
  constexpr std::size_t kMostRemembered = 1000;
  constexpr long kBitsStep = 16;
  if (!integral.is_closed()) return enclose_integral(integral, bits, parameters);
  thread_local std::map<std::pair<long, Expr>, std::optional<std::pair<Rational, Rational>>> remembered;
  const std::pair key((bits + kBitsStep - 1) / kBitsStep * kBitsStep, integral);
  if (!remembered.contains(key)) {
    auto ends = enclose_integral(integral, key.first, {}).ends();
    if (remembered.size() >= kMostRemembered) remembered.clear();
    remembered.emplace(key, std::move(ends));
  }
  const auto& ends = remembered.at(key);
  return ends ? hull(Ball(ends->first, bits), Ball(ends->second, bits)) : Ball::unknown(bits);
}

}  // namespace regret
