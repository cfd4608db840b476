#include "regretcheck/expr/functions.hpp"

#include <vector>

#include "regretcheck/expr/parse.hpp"

namespace regret {
namespace {

Cond at_least(const Expr& x, const Expr& bound) { return Cond::compare(x, Relation::GreaterEqual, bound); }
Cond above(const Expr& x, const Expr& bound) { return Cond::compare(x, Relation::Greater, bound); }
Cond equals(const Expr& x, const Expr& y) { return Cond::compare(x, Relation::Equal, y); }
Cond is_whole(const Expr& x) { return equals(floor(x), x); }
Cond is_natural(const Expr& x) { return Cond::all({at_least(x, 0), is_whole(x)}); }

bool is_natural(const Ball& x) { return x.is_exact() && x.sign() != -1 && (floor(x) - x).sign() == 0; }

Cond kl_domain(const Expr& p, const Expr& q) {
  return Cond::all({at_least(p, 0), at_least(1, p), at_least(q, 0), at_least(1, q),
                    Cond::any({above(q, 0), equals(p, 0)}), Cond::any({above(1, q), equals(p, 1)})});
}

Ball kl_ball(const Ball& p, const Ball& q) {
  const Ball one(1, p.bits());
  const auto term = [](const Ball& x, const Ball& y) {
    if (x.sign() == 0 && y.sign() >= 0) return x;
    return x.sign() == 1 ? x * ln(x / y) : Ball::unknown(x.bits());
  };
  return term(p, q) + term(one - p, one - q);
}

Interval kl_interval(const Interval& p, const Interval& q) {
  return meet({Float(), Float::infinity(1), p.bits, false}, Interval(kl_ball(p.ball(), q.ball())));
}

Ball binomial_ball(const Ball& n, const Ball& k) {
  const Ball rest = n - k;
  if (!is_natural(n) || !is_natural(k) || !rest.sign()) return Ball::unknown(n.bits());
  return rest.sign() == -1 ? Ball(0, n.bits()) : factorial(n) / (factorial(k) * factorial(rest));
}

Interval binomial_interval(const Interval& n, const Interval& k) {
  return meet({Float(), Float::infinity(1), n.bits, false}, Interval(binomial_ball(n.ball(), k.ball())));
}

Ball step_ball(const Ball& x, const Ball&) { return x.is_finite() ? step(Interval(x)).ball() : x; }
Ball factorial_ball(const Ball& n, const Ball&) { return is_natural(n) ? factorial(n) : Ball::unknown(n.bits()); }

Cond power_domain(const Expr& base, const Expr& exponent) {
  if (!exponent.is(Kind::Number)) {
    return Cond::any({above(base, 0), Cond::all({equals(base, 0), at_least(exponent, 0)}),
                      Cond::all({above(0, base), is_whole(exponent)})});
  }
  if (is_integer(exponent.number()))
    return exponent.number() >= 0 ? Cond() : Cond::compare(base, Relation::NotEqual, 0);
  return exponent.number() > 0 ? at_least(base, 0) : above(base, 0);
}

Primitive primitive_of(const Special& special, std::size_t index) {
  const auto value = [&special](const auto& x, const auto&) { return special(x); };
  const auto slope = [&special](const Expr& x) {
    Scope scope;
    scope.set("x", x);
    return parse_expr(std::string(special.derivative), scope);
  };
  return {static_cast<Function>(index), special.name, 1, value, value, nullptr, slope};
}

std::vector<Primitive> all_primitives() {
  using enum Function;
  constexpr auto kLn = [](const auto& x, const auto&) { return ln(x); };
  constexpr auto kExp = [](const auto& x, const auto&) { return exp(x); };
  constexpr auto kSqrt = [](const auto& x, const auto&) { return sqrt(x); };
  constexpr auto kAbs = [](const auto& x, const auto&) { return abs(x); };
  constexpr auto kFloor = [](const auto& x, const auto&) { return floor(x); };
  constexpr auto kCeil = [](const auto& x, const auto&) { return ceil(x); };
  constexpr auto kPhi = [](const auto& x, const auto&) { return normal_cdf(x); };
  constexpr auto kFlat = [](const Expr&) { return Expr(); };
  constexpr auto kMin = [](const auto& x, const auto& y) { return min(x, y); };
  constexpr auto kMax = [](const auto& x, const auto& y) { return max(x, y); };
  std::vector table{
      Primitive{Ln, "ln", 1, kLn, kLn, [](const Expr& x, const Expr&) { return above(x, 0); },
                [](const Expr& x) { return 1 / x; }},
      Primitive{Exp, "exp", 1, kExp, kExp, nullptr, [](const Expr& x) { return exp(x); }},
      Primitive{Sqrt, "sqrt", 1, kSqrt, kSqrt, [](const Expr& x, const Expr&) { return at_least(x, 0); },
                [](const Expr& x) { return 1 / (2 * sqrt(x)); }},
      Primitive{Abs, "abs", 1, kAbs, kAbs, nullptr, nullptr},
      Primitive{Floor, "floor", 1, kFloor, kFloor, nullptr, kFlat},
      Primitive{Ceil, "ceil", 1, kCeil, kCeil, nullptr, kFlat},
      Primitive{Min, "min", 2, kMin, kMin, nullptr, nullptr},
      Primitive{Max, "max", 2, kMax, kMax, nullptr, nullptr},
      Primitive{Phi, "Phi", 1, kPhi, kPhi, nullptr,
                [](const Expr& x) { return exp(-pow(x, 2) / 2) / sqrt(2 * Expr::pi()); }},
      Primitive{Kl, "kl", 2, kl_ball, kl_interval, kl_domain, nullptr},
      Primitive{Factorial, "factorial", 1, factorial_ball,
                [](const Interval& n, const Interval&) { return factorial(n); },
                [](const Expr& n, const Expr&) { return is_natural(n); }, nullptr},
      Primitive{Binomial, "binomial", 2, binomial_ball, binomial_interval,
                [](const Expr& n, const Expr& k) { return Cond::all({is_natural(n), is_natural(k)}); }, nullptr},
      Primitive{Step, "step", 1, step_ball, [](const Interval& x, const Interval&) { return step(x); }, nullptr, kFlat},
  };
  for (const Special& special : special_functions()) table.push_back(primitive_of(special, table.size()));
  return table;
}

}  // namespace

std::span<const Primitive> primitives() {
  static const std::vector<Primitive> table = all_primitives();
  return table;
}

const Special* special_of(const Expr& node) {
  if (!node.is(Kind::Call) || node.function() < Function::FirstSpecial) return nullptr;
  return &special_functions()[static_cast<int>(node.function()) - static_cast<int>(Function::FirstSpecial)];
}

const Primitive& primitive(Function function) { return primitives()[static_cast<std::size_t>(function)]; }

const Scope& library_functions() {
  static const Scope scope = [] {
    Scope functions;
    functions.define({
        {"log2(x)", "ln(x)/ln(2)"},
        {"log10(x)", "ln(x)/ln(10)"},
        {"cosh(x)", "(exp(x) + exp(-x))/2"},
        {"sinh(x)", "(exp(x) - exp(-x))/2"},
        {"atanh(x)", "ln((1 + x)/(1 - x))/2"},
        {"erf(x)", "2*Phi(sqrt(2)*x) - 1"},
        {"erfc(x)", "2*Phi(-sqrt(2)*x)"},
        {"tanh(x)", "(exp(x) - exp(-x))/(exp(x) + exp(-x))"},
    });
    return functions;
  }();
  return scope;
}

Cond domain_of(const Expr& node) {
  switch (node.kind()) {
    case Kind::Div:
      return Cond::compare(node[1], Relation::NotEqual, 0);
    case Kind::Pow:
      return power_domain(node[0], node[1]);
    case Kind::Sum:
      return Cond::all({is_whole(node[0]), is_whole(node[1])});
    case Kind::Named:
      return substitute(node.definition()->requirement, arguments_of(node));
    case Kind::Call: {
      const auto domain = primitive(node.function()).domain;
      return domain == nullptr ? Cond() : domain(node[0], node.args().back());
    }
    default:
      return {};
  }
}

}  // namespace regret
