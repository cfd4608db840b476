#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "expr/reference.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::testing {
namespace {

using ::testing::HasSubstr;

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

RC_GTEST_PROP(Language, PrintThenParseIsTheIdentity, ()) {
  const auto side = [] { return random_text(4, {"x", "ε"}); };
  const Claim claim = parse_claim(fmt::format(
      "forall int x in [{}, inf), ε in (x, 3]: not ({} < {} or x != 1) -> {} <= {} == 1 and (x > 0 or ε > 0)",
      random_text(2), side(), side(), side(), side()));
  RC_ASSERT(parse_claim(to_string(claim)) == claim);
}

TEST(Language, PowersBindRightAndTighterThanMinus) {
  EXPECT_EQ(reference(parse_expr("-2^2")), -4);
  EXPECT_EQ(reference(parse_expr("2^-1*4")), 2);
  EXPECT_EQ(parse_expr("2^3^2"), parse_expr("2^(3^2)"));
  EXPECT_EQ(reference(parse_expr("8/4/2 - 1 - 1")), -1);
}

TEST(Language, DecimalsAreExact) {
  EXPECT_EQ(parse_expr("0.1").number(), Rational(1) / 10);
  EXPECT_EQ(parse_expr("010.50e-1").number(), Rational(21) / 20);
  EXPECT_EQ(parse_expr("1e-30").number(), *exact_power(10, -30));
}

TEST(Language, ABoundStandsForAHalfLine) {
  EXPECT_EQ(parse_claim("forall x > 0, int K >= 2, y <= x, z < 1: x > 0"),
            parse_claim("forall x in (0, inf), int K in [2, inf), y in (-inf, x], z in (-inf, 1): x > 0"));
}

TEST(Language, NamesShareTheRangeThatFollowsThem) {
  EXPECT_EQ(parse_claim("forall int m, int n >= 1, x, y in [0, n): x < y"),
            parse_claim("forall int m >= 1, int n >= 1, x in [0, n), y in [0, n): x < y"));
}

TEST(Language, BarsAndRootsAreCalls) {
  EXPECT_EQ(parse_expr("||1 - |2|| - 3|*⌊√2 + ⌈√(3)*4⌉⌋ - 2^3!^2"),
            parse_expr("abs(abs(1 - abs(2)) - 3)*floor(sqrt(2) + ceil(sqrt(3)*4)) - 2^(factorial(3)^2)"));
}

TEST(Language, PastedTextReadsTheSame) {
  EXPECT_EQ(parse_claim("∀ η ∈ (−∞, π]:\u00a0η**2 · 3 × η² ≥ 1e−3 → log(2) ≠ η ≤ 1"),
            parse_claim("forall η in (-inf, pi]: η^2*3*η^2 >= 0.001 -> ln(2) != η and η <= 1"));
}

TEST(Language, ErrorsNameTheColumnAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1 = 1", "column 3: expected a comparison (<, <=, >, >=, == or !=), found = (equality is ==)"},
      {"2 pi > 1", "column 3: expected a comparison (<, <=, >, >=, == or !=), found pi (a product needs *)"},
      {"(1 + 2 > 1", "column 11: expected ), found the end"},
      {"kl(1/2) > 0", "column 1: kl takes 2 arguments, not 1"},
      {"forall x in [0, y]: x > 0", "column 17: unknown name y"},
      {"forall e in [0, 1]: e > 0", "column 8: e has a meaning"},
      {"forall x in [0, 1], x in [0, 1]: x > 0", "column 21: x is named twice"},
      {"forall x, y in [x, 1]: x > 0", "column 17: unknown name x"},
      {"forall int T, eta > 0: eta*T >= 1", "column 15: it is not clear whether eta is an integer"},
      {"3²! == 9", "column 3: after a raised exponent"},
      {"2⁻²^3 > 0", "column 4: after a raised exponent"},
      {"√2/3 < 1", "column 1: it is not clear how far this root reaches"},
      {"1 < 2 $", "column 7: \"$\" is not part of the language"},
      {"1 <\n inf", "line 2, column 2: inf may only be"},
  };
  for (const auto& entry : cases) EXPECT_THAT(error_of([&] { parse_claim(entry.first); }), HasSubstr(entry.second));
}

TEST(Scope, DefinitionsMayComeInAnyOrder) {
  Scope scope;
  scope.define({{"twice(x)", "a*x"}, {"a", "1 + b"}, {"b", "1"}});
  EXPECT_EQ(reference(parse_expr("twice(21)", scope)), 42);
}

TEST(Scope, RefusesCyclesAndExplosions) {
  EXPECT_THAT(error_of([] { Scope().define({{"a", "b + 1"}, {"b", "2*a"}}); }), HasSubstr("a -> b -> a"));
  std::vector<std::pair<Source, Source>> doubling{{"a0", "pi"}};
  for (int i = 1; i <= 60; ++i) doubling.emplace_back(fmt::format("a{}", i), fmt::format("a{0} + a{0}", i - 1));
  EXPECT_THAT(error_of([&] { Scope().define(doubling); }), HasSubstr("limit"));
}

TEST(Substitute, DoesNotCaptureAVariable) {
  Scope scope;
  scope.define({{"total(n)", "sum(t, 1, 3, n*t)"}});
  scope.declare("t");
  EXPECT_EQ(to_string(expand(parse_expr("total(t)", scope))), "sum(t_, 1, 3, t*t_)");
}

}  // namespace
}  // namespace regret::testing
