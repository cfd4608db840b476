#include "regretcheck/trade/analysis/real.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/exact/complex_ball.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::trade {
namespace {

Ball accurate_ball(const Real& x, long bits) {
  const long most = 8 * bits + 4096;
  long reached = 0;
  for (long working = bits + 32; working <= most; working *= 2) {
    Ball ball = x.ball(working);
    if (ball.accurate_bits() >= bits) return ball;
    if (!ball.is_finite() || (reached > 0 && ball.accurate_bits() <= reached)) break;
    reached = ball.accurate_bits();
  }
  throw Undecided(fmt::format("the greatest value has no closed form, and could be pinned down to {} digits only",
                              std::max(0L, reached * 3 / 10 - 4)));
}

// A polynomial of high degree loses hundreds of bits to cancellation, and a second try makes up for them.
Ball despite_cancellation(const Expr& formula, long bits, const std::function<Ball(long)>& enclosure) {
  constexpr long kTolerated = 32, kMostLost = 1 << 15;
  Ball ball = enclosure(bits);
  if (!ball.is_finite() || ball.accurate_bits() >= bits - kTolerated || formula.contains(Kind::Integral)) return ball;
  const long lost = bits + abs_bound(ball).magnitude() - std::max(ball.accurate_bits(), 0L);
  return lost > kTolerated && lost < kMostLost ? enclosure(bits + lost) : ball;
}

}  // namespace

// Balls alone cannot tell that sqrt(1 - 3*(1/3)) is defined.
Real::Real(const Expr& closed)
    : expr_(closed), enclose_([closed](long bits) {
        const Ball ball = despite_cancellation(closed, bits, [&](long working) { return enclose(closed, working); });
        return ball.is_finite() ? ball : enclose(simplify(closed), bits);
      }) {}

std::optional<Expr> Real::exact() const { return expr_ ? Value(*expr_).exact() : std::nullopt; }

std::string Real::decimal(long digits) const {
  return expr_ ? Value(*expr_).decimal(digits)
               : accurate_ball(*this, digits * 3322 / 1000 + 16).decimal(digits).value();
}

double Real::to_double() const { return expr_ ? Value(*expr_).to_double() : accurate_ball(*this, 53).to_double(); }

Real value_at(const Expr& formula, const std::string& x, const Real& point) {
  if (point.expr()) return substitute(formula, {{x, *point.expr()}});
  return Real([=](long bits) {
    return despite_cancellation(formula, bits, [&](long working) {
      Evaluator<Interval> evaluator({x}, working);
      const std::size_t value = evaluator.add(formula);
      evaluator.move_to(std::vector{Interval(point.ball(working))});
      return evaluator[value].ball();
    });
  });
}

int order(const Expr& x, const Expr& y) {
  if (x == y) return 0;
  return x.is(Kind::Number) && y.is(Kind::Number) ? (x.number() < y.number() ? -1 : 1) : compare(x, y);
}

std::optional<int> try_compare(const Real& x, const Real& y) {
  constexpr long kFirstBits = 64, kLastBits = 160;
  const bool closed = x.expr() && y.expr();
  if (closed && (*x.expr() == *y.expr() || (x.expr()->is(Kind::Number) && y.expr()->is(Kind::Number)))) {
    return order(*x.expr(), *y.expr());
  }
  if (const auto sign = (x.ball(kFirstBits) - y.ball(kFirstBits)).sign()) return sign;
  if (const Expr gap = closed ? simplify(*x.expr() - *y.expr()) : Expr(); closed && !gap.contains(Kind::Integral)) {
    try {
      return order(gap, 0);
    } catch (const Undecided&) {
      return std::nullopt;
    }
  }
  return (x.ball(kLastBits) - y.ball(kLastBits)).sign();
}

Real max(const Real& x, const Real& y) {
  if (const auto sign = try_compare(x, y)) return *sign > 0 || (*sign == 0 && x.expr()) ? x : y;
  return Real([=](long bits) { return max(x.ball(bits), y.ball(bits)); });
}

Real operator-(const Real& x) { return x * Real(-1); }

Real operator*(const Real& x, const Real& y) {
  if (x.expr() && y.expr()) return *x.expr() * *y.expr();
  return Real([=](long bits) { return x.ball(bits) * y.ball(bits); });
}

Real reciprocal(const Real& x) { return value_at(1 / Expr::symbol("x"), "x", x); }

Json to_json(const Real& value, long digits) {
  if (value.expr()) return to_json(Value(*value.expr()), digits);
  return {{"exact", nullptr}, {"decimal", value.decimal(digits)}};
}

}  // namespace regret::trade
