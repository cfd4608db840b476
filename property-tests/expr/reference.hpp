// Random expressions, and their values in Boost.Multiprecision: an evaluation that shares nothing with the product's.
#pragma once

#include <rapidcheck.h>

#include <numeric>

#include "regretcheck/algebra/real.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret::testing {

using Wide = Real<200>;
using WidePoint = std::map<std::string, Wide>;

inline Wide wide(const Rational& x) { return Wide(numerator(x)) / Wide(denominator(x)); }

/// Closer than this, the reference cannot tell two values apart.
inline const Wide kBlur("1e-150");

/// Thrown at or beside a singularity or a jump, where the reference has no opinion.
struct NoOpinion : std::exception {};

/// NaN where the expression is clearly undefined.
inline Wide reference(const Expr& e, const WidePoint& point = {}) {
  if (e.is(Kind::Named)) return reference(unfold(e), point);
  if (e.is(Kind::Number)) return wide(e.number());
  if (e.is(Kind::Symbol)) return point.at(e.name());
  if (e.is(Kind::Pi)) return acos(Wide(-1));
  Wide undefined = std::numeric_limits<Wide>::quiet_NaN();
  if (e.is(Kind::Sum)) {
    const Wide from = reference(e[0], point), to = reference(e[1], point);
    if (from != floor(from) || to != floor(to) || to - from > 40) throw NoOpinion();
    Wide total = 0;
    WidePoint inner = point;
    for (inner[e.name()] = from; inner[e.name()] <= to; ++inner[e.name()]) total += reference(e[2], inner);
    return total;
  }
  std::vector<Wide> args;
  for (const Expr& arg : e.args()) {
    if (isnan(args.emplace_back(reference(arg, point)))) return undefined;
    if (abs(args.back()) > 1e40) throw NoOpinion();
  }
  const Wide &x = args.front(), &y = args.back();
  const auto clear = [](const Wide& value) { return abs(value) < Wide("1e-60") ? throw NoOpinion() : value; };
  switch (e.kind()) {
    case Kind::Add:
      return std::accumulate(args.begin(), args.end(), Wide(0));
    case Kind::Mul:
      return std::accumulate(args.begin(), args.end(), Wide(1), std::multiplies());
    case Kind::Neg:
      return -x;
    case Kind::Div:
      return x / clear(y);
    case Kind::Pow:
      if (e[1].is(Kind::Number) && is_integer(e[1].number())) return pow(y < 0 ? clear(x) : x, y);
      if (clear(x) < 0) clear(y - round(y));
      return x < 0 ? undefined : pow(x, y);
    default:
      break;
  }
  if (const Special* special = special_of(e)) {
    if (special->name == "atan") return atan(x);
    return special->name == "sin" ? sin(x) : special->name == "cos" ? cos(x) : throw NoOpinion();
  }
  switch (e.function()) {
    case Function::Ln:
      return clear(x) < 0 ? undefined : log(x);
    case Function::Sqrt:
      return clear(x) < 0 ? undefined : sqrt(x);
    case Function::Exp:
      return abs(x) > 1e6 ? throw NoOpinion() : exp(x);
    case Function::Abs:
      return abs(x);
    case Function::Min:
      return std::min(x, y);
    case Function::Max:
      return std::max(x, y);
    case Function::Floor:
      return floor(round(x) + clear(x - round(x)));
    case Function::Ceil:
      return ceil(round(x) + clear(x - round(x)));
    case Function::Step:
      return clear(x) > 0 ? 1 : 0;
    case Function::Phi: {
      if (abs(x) > 1e3) throw NoOpinion();
      Wide tail = -x / sqrt(Wide(2));
      mpfr_erfc(tail.backend().data(), tail.backend().data(), MPFR_RNDN);
      return tail / 2;
    }
    case Function::Kl: {
      const bool inside = clear(x) > 0 && clear(1 - x) > 0 && clear(y) > 0 && clear(1 - y) > 0;
      return inside ? x * log(x / y) + (1 - x) * log((1 - x) / (1 - y)) : undefined;
    }
    default:
      throw NoOpinion();
  }
}

/// A defined value; the test case is discarded if there is none.
inline Wide defined_reference(const Expr& e, const WidePoint& point = {}) {
  try {
    const Wide value = reference(e, point);
    RC_PRE(isfinite(value) && abs(value) < 1e40);
    return value;
  } catch (const NoOpinion&) {
    RC_DISCARD("beside a singularity");
  }
}

inline int pick(int from, int to) { return *rc::gen::resize(100, rc::gen::inRange(from, to + 1)); }

inline Rational random_rational(int size = 12) {
  const int above = pick(-size, size);
  return Rational(above) / pick(1, size / 2);
}

/// Text in the claim language, over the variables given. `next(from, to)` supplies the random integers.
template <class Next>
std::string random_text(int depth, const std::vector<std::string>& variables, Next&& next) {
  const auto one_of = [&](const std::vector<std::string>& options) {
    return options[next(0, static_cast<int>(options.size()) - 1)];
  };
  if (depth == 0 || next(0, 7) == 0) {
    return !variables.empty() && next(0, 2) > 0 ? one_of(variables)
                                                : one_of({"1", "2", "3", "4", "1/2", "2/3", "0.1", "-1", "pi", "e"});
  }
  std::string text =
      one_of({"@ + @",     "@ + @",     "@ - @",  "@ - @", "@*@",  "@*@",         "@/@",  "-@",    "@^2",       "@^3",
              "@^(1/3)",   "@^(-1/2)",  "@^-2",   "@^@",   "ln@",  "ln(1 + @^2)", "exp@", "sqrt@", "sqrt(@^2)", "abs@",
              "min(@, @)", "max(@, @)", "floor@", "ceil@", "Phi@", "log2@",       "sin@", "cos@",  "atan@"});
  for (std::size_t at = text.rfind('@'); at != std::string::npos; at = text.rfind('@')) {
    text.replace(at, 1, "(" + random_text(depth - 1, variables, next) + ")");
  }
  return text;
}

inline std::string random_text(int depth, const std::vector<std::string>& variables = {}) {
  return random_text(depth, variables, pick);
}

}  // namespace regret::testing
