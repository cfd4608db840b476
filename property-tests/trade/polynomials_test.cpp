#include "regretcheck/trade/analysis/polynomials.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/trade/curve.hpp"
#include "regretcheck/trade/smoothness.hpp"
#include "trade/random_instance.hpp"

namespace regret::trade::testing {
namespace {

Expr in_valuations(const std::string& text) {
  Scope scope;
  scope.declare(kSeller);
  scope.declare(kBuyer);
  return parse_expr(text, scope);
}

Instance with_density(const std::string& density) {
  return parse_instance(
      fmt::format("normalize = true\n[[piece]]\nseller = [0, 1]\nbuyer = [0, 1]\ndensity = '{}'", density), "test");
}

std::string random_polynomial(int depth) {
  if (depth == 0) return std::array{"s", "b", "0", "1", "(2/3)", "5"}[random_below(6)];
  const std::string x = random_polynomial(depth - 1), y = random_polynomial(random_below(depth));
  return "(" + std::array{x + "+" + y, x + "-" + y, x + "*" + y, "-" + x + "/7", x + "^3", x + "^0"}[random_below(6)] +
         ")";
}

RC_GTEST_PROP(Polynomials, HaveTheValuesOfTheirFormulas, ()) {
  const Expr e = in_valuations(random_polynomial(4));
  const Rational s(random_below(40) - 20, 7), b(random_below(40) - 20, 11);
  const std::vector<Polynomial> rows = as_polynomials(e, kSeller, kBuyer).value();
  Rational total = 0;
  for (std::size_t j = rows.size(); j-- > 0;) total = total * b + rows[j](s);
  RC_ASSERT(compare(substitute(e, {{kSeller, s}, {kBuyer, b}}), total) == 0);
}

TEST(Polynomials, AreNotMadeOfOtherFormulasOrOfHugeOnes) {
  for (const char* text : {"1/s", "s^(1/2)", "s^-1", "pi*s", "s/(1 - 1)", "s*b", "s^4001", "((10^4000)^4000)^4000*s"})
    EXPECT_FALSE(as_polynomial(in_valuations(text), kSeller).has_value()) << text;
}

// With s and b independent Beta variables, the chance of a trade is a product of two binomial tails.
TEST(Polynomials, OfHighDegreeAreIntegratedAndMaximised) {
  const Instance instance = with_density("s^150*(1 - s)^200*b^200*(1 - b)^150");
  const Expr tails = parse_expr(
      "sum(k, 151, 351, binomial(351, k)*(2/5)^k*(3/5)^(351 - k))*"
      "sum(k, 0, 200, binomial(351, k)*(2/5)^k*(3/5)^(351 - k))");
  EXPECT_EQ(expected_gft(instance, Prices::single(Rational(2, 5)), Objective::Volume).rational(),
            Value(tails).rational());
  EXPECT_EQ(max_gft(instance).at.at(0).from.exact(), Expr(Rational(1, 2)));  // by symmetry
  EXPECT_EQ(smoothness(instance).exact(), Value(parse_expr("(351*binomial(350, 150)*(3/7)^150*(4/7)^200)^-2")).exact());
}

TEST(Polynomials, LoseNoMaximiserToCancellation) {
  const Maximum top = max_gft(with_density("s^40*(1 - s)^60*b^60*(1 - b)^30"));
  EXPECT_TRUE(top.ties_proved);
  ASSERT_EQ(top.at.size(), 1);
  EXPECT_EQ(top.at[0].from.decimal(), "0.53097421444656083214");  // as the benchmark's sympy script finds
}

// The slope, 2p - 201p^200, is not factored, and must not be taken for one of the form p^n - c.
TEST(Polynomials, KeepAPeakBesideARootAtZero) {
  const Expr p = Expr::symbol(kPrice);
  const Maximum top = maximum({Arc{Rational(1, 4), 1, pow(p, 2) - pow(p, 201)}});
  EXPECT_NEAR(top.at.at(0).from.to_double(), std::pow(2.0 / 201, 1.0 / 199), 1e-14);
}

TEST(Polynomials, AreIntegratedBetweenIrrationalEnds) {
  const Instance instance = parse_instance(
      "normalize = true\n[[piece]]\nseller = [0, '2*ln(3/2)/3']\nbuyer = ['1/sqrt(2)', 1]\ndensity = 's^2*b'", "test");
  const Value volume = expected_gft(instance, {Rational(1, 5), Rational(4, 5)}, Objective::Volume);
  EXPECT_EQ(compare(volume.expr(), parse_expr("(3/(10*ln(3/2)))^3*2*(1 - 16/25)")), 0);
  const Prices irrational = Prices::single(parse_expr("1/sqrt(5)"));
  EXPECT_EQ(compare(expected_gft(with_density("(1 - s)^50*(1 - b)^40"), irrational, Objective::Volume).expr(),
                    parse_expr("(1 - (1 - 1/sqrt(5))^51)*(1 - 1/sqrt(5))^41")),
            0);
  const Prices logarithmic = Prices::single(parse_expr("ln(3/2)"));
  EXPECT_EQ(expected_gft(with_density("(1 - s)^200*(1 - b)^150"), logarithmic, Objective::Volume).decimal(),
            enclose(parse_expr("(1 - (1 - ln(3/2))^201)*(1 - ln(3/2))^151"), 200).decimal(20));
}

}  // namespace
}  // namespace regret::trade::testing
