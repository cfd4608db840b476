#include "regretcheck/expr/quadrature.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {
namespace {

Ball integrated(const std::string& text, long bits = 80) { return quadrature(expand(parse_expr(text)), bits); }

TEST(Quadrature, EnclosesKnownIntegralsTightly) {
  for (const auto& [integral, value] : std::vector<std::pair<std::string, std::string>>{
           {"integral(x, 0, 1, 4/(1 + x^2))", "pi"},
           {"integral(x, 1, 0, exp(x))", "1 - e"},
           {"integral(x, 0, 1, sqrt(1 - x^2))", "pi/4"},
           {"integral(x, 1/3, 4/3, sqrt(x - 1/3))", "2/3"},
           {"integral(x, 0, 3, exp(-x^2/2))", "sqrt(2*pi)*(Phi(3) - 1/2)"},
           {"integral(x, -1, 1, Phi(x))", "1"},
           {"integral(x, 0, 2, abs(x^2 - 2))", "(8*sqrt(2) - 4)/3"},
           {"integral(x, 0, 7/2, floor(x))", "9/2"},
           {"integral(x, 1, 2, sum(k, 0, 3, x^k))", "103/12"},
           {"integral(x, 0, 1, integral(y, x, 1, exp(y^2)))", "(e - 1)/2"},
           {"integral(x, 0, 1, integral(y, 0, 1, abs(x - y)))", "1/3"},
           {"integral(x, 0, 1, integral(y, 0, 1, sqrt(y)*x))", "1/3"},
           {"integral(x, 0, 1, integral(x, 0, x, x))", "1/6"},
           {"integral(x, 0, 1, integral(y, 0, 1, 1/(1 + x*y)))", "pi^2/12"},
       }) {
    const Ball ball = integrated(integral);
    EXPECT_TRUE(ball.overlaps(enclose(parse_expr(value), 200))) << integral;
    EXPECT_GE(ball.accurate_bits(), 60) << integral;
  }
}

TEST(Quadrature, KeepsItsDigitsOnATinyIntegrand) {
  const Ball ball = integrated("integral(x, 0, 1, x^300*(1 - x)^400)");
  EXPECT_TRUE(ball.contains(Rational(*exact_factorial(300) * *exact_factorial(400), *exact_factorial(701))));
  EXPECT_GE(ball.accurate_bits(), 60);
}

TEST(Quadrature, ReachesHundredsOfDigitsInParts) {
  const Ball ball = integrated("integral(x, 1/3, sqrt(2), 2*x/(1 + x^2))", 1200);
  EXPECT_TRUE(ball.overlaps(enclose(parse_expr("ln(27/10)"), 1400)));
  EXPECT_GE(ball.accurate_bits(), 1180);
}

TEST(Quadrature, FindsANarrowSpike) {
  const Ball ball = integrated("integral(x, 0, 1, 1e12*max(0, 1 - abs(x - 1/3)*1e12))", 128);
  EXPECT_TRUE(ball.contains(1));
  EXPECT_GE(ball.accurate_bits(), 40);
}

TEST(Quadrature, SaysNothingOfAnUndefinedIntegrand) {
  for (const char* integral :
       {"integral(x, -1, 1, 1/x)", "integral(x, 0, 1, sqrt(x - 1e-100))", "integral(x, -2, -1, ln(x))",
        "integral(x, 0, 1, min(1, 1/x))", "integral(x, 0, 1, integral(y, 0, 1, sqrt(x - y)))"}) {
    EXPECT_FALSE(integrated(integral).is_finite()) << integral;
  }
}

TEST(Quadrature, StopsAtADeadline) {
  const Deadline deadline(0);
  EXPECT_THROW(integrated("integral(x, 0, 1, integral(y, 0, 1, exp(x*y)))"), TimedOut);
}

RC_GTEST_PROP(Quadrature, HoldsForEveryValueOfAParameter, ()) {
  Scope scope;
  scope.declare("c");
  const Rational c(*rc::gen::inRange(0, 100), 100), width(1, 1L << *rc::gen::inRange(1, 40));
  const Ball ball = quadrature(parse_expr("integral(x, 0, 2*c, abs(x - c) + x^2)", scope), 64,
                               {{"c", hull(Interval(c, 64), Interval(c + width, 64))}});
  RC_ASSERT(ball.is_finite());
  for (const Rational& at : {c, c + width / 3, c + width}) RC_ASSERT(ball.contains(at * at + 8 * at * at * at / 3));
}

}  // namespace
}  // namespace regret
