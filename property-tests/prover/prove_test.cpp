#include "regretcheck/prover/prove.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/best.hpp"
#include "regretcheck/prover/explain.hpp"
#include "regretcheck/prover/failures.hpp"
#include "regretcheck/prover/kernel/known.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

using ::testing::HasSubstr;

constexpr double kAmple = 600;

Decision decided(const std::string& text) { return prove(parse_claim(text), kAmple); }

SharpConstant sharp(const std::string& text, long digits = 9) {
  Scope scope;
  scope.declare("c");
  return best(parse_claim(text, scope), "c", digits, kAmple);
}

std::string runs_of(const std::string& text) {
  std::string listed;
  for (const auto& [from, to] : failures(parse_claim(text), kAmple))
    listed += fmt::format("[{}, {}]", from ? from->str() : "", to ? to->str() : "");
  return listed;
}

TEST(Prove, GetsRightWhatOtherToolsGotWrong) {
  for (const char* text :
       {"0.1 + 0.2 == 0.3", "10^400/10^399 == 10", "floor(1000^(1/3)) == 10", "ceil(10000^(1/4)) == 10",
        "ceil(10001^(1/4)) == 11", "kl(0, 1/2) == ln(2)", "kl(0, 0) == 0", "0^0 == 1",
        "forall x in (-inf, inf): x > 0 -> ln(x) < x", "forall x in [0, 1]: x == 0 or x/x == 1",
        "forall x in [1, 0]: x > 5", "forall int n in (0, 1): 1 < 0"}) {
    EXPECT_EQ(decided(text).verdict, Verdict::Proved) << text;
  }
  EXPECT_EQ(to_string(decided("forall x in [0, 1]: max(0, 1 - abs(x - 1/3)*1e30) < 1/2").witness), "x = 1/3");
}

TEST(Prove, SeesJumpsThatADerivativeDoesNot) {
  for (const char* text : {"forall int n in [10^8, inf): sum(t, 0, n, 2^(-t - floor(t/2))) >= 1.9",
                           "forall x in [0, 1]: 0*integral(u, 0, 1, 1/(u + step(-u))) == 0",
                           "forall x in [0, 1]: 0*integral(u, 0, 1, u^(-ceil(u))) == 0",
                           "forall x in [0, 1]: 0*integral(u, 0, 1, sum(t, 1, ceil(u), 1/u)) == 0",
                           "forall x in [0, 1]: 0*integral(u, 0, 1, exp(kl(ceil(u), u))) == 0",
                           "0*integral(u, 0, 1, 1/(u + sum(t, 1, 1, 0^u))) == 0",
                           "0*integral(u, 0, 1, integral(v, 0, 1, 1/(u + step(-u)))) == 0",
                           "0*integral(u, 0, 1, integral(v, u + step(-u), 1, 1/v^2)) == 0",
                           "forall x in [0, 1]: 0*integral(u, 0, 1, exp(-ln(u + sum(t, 1, 1, step(-u))))) == 0"}) {
    EXPECT_NE(prove(parse_claim(text), 0.5).verdict, Verdict::Proved) << text;
  }
  EXPECT_EQ(decided("abs(sum(t, 0, 1001, 2^(-t - floor(t/2))) - 12/7) < 1e-9").verdict, Verdict::Proved);
  EXPECT_EQ(decided("2²³ == 2^23 and 10⁻⁴ == 1e-4").verdict, Verdict::Proved);
}

TEST(Prove, KnowsASpecialFunctionByItsEnclosuresAndItsDerivative) {
  for (const char* text : {"forall x >= 0: sin(x) <= x", "forall x in [0, pi/2]: sin(x) >= 2*x/pi",
                           "forall x > 0: atan(x) < x", "cos(0) == -cos(pi)"})
    EXPECT_EQ(decided(text).verdict, Verdict::Proved) << text;
  // A special function need not grow without bound, so its reciprocal need not tend to 0.
  Scope scope;
  scope.declare("x");
  Algebra algebra;
  EXPECT_FALSE(limit_at_infinity(parse_expr("1/atan(x)", scope), "x", algebra).has_value());
  EXPECT_TRUE(limit_at_infinity(parse_expr("1/ln(x)", scope), "x", algebra).has_value());
  for (const char* text : {"forall x >= 1: 1/atan(x) > 2/pi + 1e-40", "forall x >= 1: -1/(2 - atan(x)) + 1/x > -1e-40"})
    EXPECT_NE(prove(parse_claim(text), 0.5).verdict, Verdict::Proved) << text;
}

TEST(Prove, FindsTheLeastWitnessOfALongSum) {
  const Decision decision = decided("forall int n >= 1: sum(t, 1, n, 1/t) <= 30");
  EXPECT_EQ(to_string(decision.witness), "n = 6000022499693");
  EXPECT_EQ(decision.reason, "");
}

TEST(Prove, WitnessesAreShort) {
  EXPECT_EQ(to_string(decided("forall x in [0, 1]: x > 0").witness), "x = 0");
  EXPECT_EQ(to_string(decided("forall p in [0, 1/3): step(p - 0.325) < 1").witness), "p = 33/100");
  EXPECT_EQ(to_string(decided("forall v, b > 0, x >= sqrt(2*v) + b/3: x^2 >= 2*(v + b*x/3)").witness),
            "b = 1, v = 1, x = sqrt(2) + 1/3");
}

TEST(Prove, SplitsOnEachFactorUnderAnAbsoluteValue) {
  EXPECT_EQ(decided("forall p, q in [0, 1]: |p^2*(1 - p)^2 - q^2*(1 - q)^2| <= |p - q|/4").verdict, Verdict::Proved);
}

TEST(Prove, ALemmaIsNotAssumed) {
  const Claim claim = parse_claim("forall a in [0, 1], b in [0, 1]: exp(a*b) <= 1 + a*b + (a*b)^2/2");
  const Claim wish = parse_claim("forall x in [0, 1]: exp(x) <= 1 + x + x^2/2");
  EXPECT_EQ(prove(claim, kAmple, {wish}).verdict, Verdict::Refuted);
}

TEST(Prove, BoundsAMinimumByOneOperand) {
  const Decision decision = decided("forall int K >= 2, int T >= 1: sum(t, 1, T, min(1, sqrt(K/t))) <= 2*sqrt(T*K)");
  EXPECT_EQ(decision.verdict, Verdict::Proved);
}

TEST(Prove, ADefinitionHidesNothingThatIsUndefined) {
  Scope scope;
  scope.define({{"c", "binomial(5/2, 2)"}, {"f(x)", "1"}});
  for (const char* text : {"c != c", "forall x in [0, 2]: x < c", "sum(t, 0, 2, f(1/t)) == 4"})
    EXPECT_THROW(prove(parse_claim(text, scope), kAmple), Undefined) << text;
}

TEST(Prove, AnUndefinedClaimIsAnErrorThatNamesThePoint) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"forall x in [-1, 1]: sqrt(x) >= 0", "at x = -1"},
      {"forall x in [0, 1]: x/x == 1", "at x = 0"},
      {"forall x in [0, 1]: 1/x > 5", "at x = 0"},
      {"forall x in [0, 2]: 0/(x^2 - 2) == 0", "at x = sqrt(2)"},
      {"forall x in [0, 1]: 1/(7*x - 3)^2 > 0", "at x = 3/7"},
      {"forall x in [0, 1]: ln(x) < 1 or x == 0", "at x = 0"},
      {"forall p in [0, 1]: kl(1/2, p) >= 0", "at p = 0"},
      {"forall x in [1, 2]: factorial(x) > 0", "at x = 3/2"},
  };
  for (const auto& entry : cases)
    EXPECT_THAT([&] { decided(entry.first); }, ::testing::ThrowsMessage<Undefined>(HasSubstr(entry.second)))
        << entry.first;
}

TEST(Prove, WitnessesAreSimpleAndLeast) {
  EXPECT_EQ(to_string(decided("forall x in [0, 2]: x^2 != 2").witness), "x = sqrt(2)");
  EXPECT_EQ(to_string(decided("forall x in (0, 1), y in (0, 1): x*y < 1/5").witness), "x = 1/2, y = 1/2");
  EXPECT_EQ(to_string(decided("forall int T in [1, inf): T^(1/4) < 3e6").witness), "T = 81000000000000000000000000");
  EXPECT_EQ(to_string(decided("forall int n in (-inf, inf): n^2 > 50").witness), "n = -7");
}

TEST(Prove, UndecidedSaysWhereItStopped) {
  // True, as an identity between two forms of one function that the normal form does not relate.
  const Decision decision =
      prove(parse_claim("forall x in [0, 2]: max(1, x)*(1 + integral(t, 0, 1, 1/(1 + t^2))) >= 1 + x*pi/4"), 1);
  EXPECT_EQ(decision.verdict, Verdict::Undecided);
  EXPECT_THAT(decision.reason, HasSubstr("proved"));
}

TEST(Explain, ShowsTheSteps) {
  const std::string text = explain(*decided("forall p in (0, 1), q in (0, 1): kl(p, q) >= 2*(p - q)^2").proof);
  EXPECT_THAT(text, HasSubstr("Split on whether p >= q."));
  EXPECT_THAT(text, HasSubstr("derivative"));
}

TEST(Failures, AreListedAsRuns) {
  EXPECT_EQ(runs_of("forall int n in [0, inf): 2^n > n^2"), "[2, 4]");
  EXPECT_EQ(runs_of("forall int n in (-inf, inf): n^2 < 10 or n == 7"), "[, -4][4, 6][8, ]");
  EXPECT_EQ(runs_of("forall int n in [1, 20]: n > 3 -> floor(sqrt(n))^2 != n"), "[4, 4][9, 9][16, 16]");
  EXPECT_EQ(runs_of("forall int n in [1, inf): ln(n) < n"), "");
}

TEST(Failures, OfLemma3) {
  const auto runs = failures(
      parse_claim("forall int T in [8008, inf): 4/5/(864*(1 + 16*ln(27/16)))*T/(12*ceil(T^(1/4))) >= T^(3/4)/50^3"),
      kAmple);
  Integer count = 0;
  for (const auto& [from, to] : runs) count += *to - *from + 1;
  ASSERT_EQ(runs.size(), 26U);
  EXPECT_EQ(count, 271175);
  EXPECT_EQ(*runs.front().to, 8914);
  EXPECT_EQ(*runs.back().from, 1336337);
}

TEST(Best, IsNotMisledByALowerPeak) {
  const SharpConstant ratio = sharp("forall x in [1, 10]: ln(x) <= c*x", 40);
  EXPECT_EQ(decimal_text(ratio.lo), "0.3678794411714423215955237701614608674458");  // 1/e
  EXPECT_EQ(decimal_text(ratio.hi), "0.3678794411714423215955237701614608674459");
  // The broad peak, at 1/4, is met first.
  const SharpConstant hidden = sharp("forall x in [0, 1]: max(4/3 - (x - 1/4)^2, 10/7 - 10^6*(x - 5/7)^2) <= c");
  EXPECT_EQ(decimal_text(hidden.lo) + " " + decimal_text(hidden.hi), "1.42857142 1.42857143");
}

TEST(Best, EnclosesTheSharpConstant) {
  const SharpConstant tuned =
      sharp("forall int T in [4, inf): 2*sqrt(T*ln(floor(sqrt(T)))) + T/floor(sqrt(T)) <= c*sqrt(T*ln(T))");
  EXPECT_EQ(decimal_text(tuned.lo) + " " + decimal_text(tuned.hi), "2.26353536 2.26353537");
  EXPECT_TRUE(tuned.holds_above);
  const SharpConstant at_infinity = sharp("forall x in (0, inf): (1 + 1/x)^x <= c");
  EXPECT_EQ(decimal_text(at_infinity.lo) + " " + decimal_text(at_infinity.hi), "2.71828182 2.71828183");
  const SharpConstant below = sharp("forall x in (0, 1]: x*ln(x) >= c");
  EXPECT_EQ(decimal_text(below.lo) + " " + decimal_text(below.hi), "-0.367879442 -0.367879441");
  EXPECT_FALSE(below.holds_above);
  EXPECT_THROW(sharp("forall x in [1, inf): ln(x) <= c*0 + x"), Undecided);
}

}  // namespace
}  // namespace regret
