#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "expr/reference.hpp"
#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/parse.hpp"

namespace regret::testing {
namespace {

Expr function_of_x(int depth) {
  Scope scope;
  scope.declare("x");
  return parse_expr(random_text(depth, {"x"}), scope);
}

bool encloses(const Interval& range, const Wide& truth) {
  const auto lo = range.lo.rational(), hi = range.hi.rational();
  return (!lo || wide(*lo) <= truth + kBlur) && (!hi || truth - kBlur <= wide(*hi));
}

RC_GTEST_PROP(Enclosure, BallsContainTheTruth, ()) {
  const Expr e = parse_expr(random_text(3));
  RC_ASSERT(encloses(Interval(enclose(e, pick(4, 300))), defined_reference(e)));
}

RC_GTEST_PROP(Enclosure, AFiniteBallMeansDefined, ()) {
  const Expr e = parse_expr(random_text(3));
  try {
    RC_ASSERT(!enclose(e, 64).is_finite() || !isnan(reference(e)));
  } catch (const NoOpinion&) {
    RC_DISCARD("beside a singularity");
  }
}

RC_GTEST_PROP(Enclosure, IntervalsContainEveryDefinedValue, ()) {
  const Expr e = function_of_x(3);
  const Rational x = random_rational(40);
  const long bits = pick(10, 100);
  const auto end = [&](int side) {
    return pick(0, 4) == 0 ? Interval::unknown(bits) : Interval(x + side * abs(random_rational()), bits);
  };
  const std::vector<Interval> range{Interval(end(-1).lo, end(1).hi, bits)};
  Evaluator<Interval> evaluator({"x"}, bits);
  evaluator.move_to(range);
  RC_ASSERT(encloses(evaluator[evaluator.add(e)], defined_reference(e, {{"x", wide(x)}})));
}

TEST(Enclosure, ASumOfOneTermIsThatTerm) {
  const Ball ball = enclose(Expr::node(Kind::Add, {7}), 64);
  EXPECT_TRUE(ball.is_exact() && ball.contains(7));
}

RC_GTEST_PROP(Derivative, MatchesADifferenceQuotient, ()) {
  const Expr e = function_of_x(3);
  const std::optional<Expr> slope = derivative(e, "x");
  RC_PRE(slope.has_value());
  const Wide x = wide(random_rational(40)) + Wide(1) / 1009, h("1e-50");
  const Wide quotient = (defined_reference(e, {{"x", x + h}}) - defined_reference(e, {{"x", x - h}})) / (2 * h);
  RC_ASSERT(abs(quotient - defined_reference(*slope, {{"x", x}})) < 1e-30 * (1 + abs(quotient)));
}

}  // namespace
}  // namespace regret::testing
