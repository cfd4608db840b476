#include "regretcheck/trade/language.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "cli/program.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/prove.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/feedback.hpp"
#include "trade/random_instance.hpp"

namespace regret::trade::testing {
namespace {

// A scope in which the text is the instance `mine`.
struct WithInstance {
  explicit WithInstance(const std::string& text) {
    define_instance_functions(scope, {{"mine", folder.write("mine.toml", text)}});
  }
  Verdict verdict(const std::string& claim) const { return prove(parse_claim(claim, scope)).verdict; }

  regret::testing::Scratch folder;
  Scope scope;
};

const std::string kBoxAndAtom = R"toml(
[let]
w = "1/4"
[[piece]]
seller = [0, 0.5]
buyer = [0.5, 1]
density = "(1 - w)*8*(b - s)"
[[piece]]
seller = "1/4"
buyer = "3/4"
mass = "w"
)toml";

RC_GTEST_PROP(InstanceFunctions, AgreeWithTheSweep, ()) {
  const RandomInstance random = random_instance(true, 3);
  const WithInstance with(random.text());
  const auto [p, q] = random_prices();
  const int outcome = random_below(4);
  const std::string prices = to_string(p) + ", " + to_string(q);
  RC_ASSERT(compare(parse_expr("gft(mine, " + prices + ")", with.scope), expected_gft(random.load(), {p, q}).expr()) ==
            0);
  const Expr chance =
      parse_expr(fmt::format("feedback(mine, {}, {}, {})", prices, outcome / 2, outcome % 2), with.scope);
  RC_ASSERT(compare(chance, feedback_law(random.load(), {p, q})[outcome].expr()) == 0);
}

std::string on_the_square(const std::string& density, const std::string& lets = "") {
  return fmt::format("[let]\nw = 0.25\n{}\n[[piece]]\nseller = [0, 1]\nbuyer = [0, 1]\ndensity = '{}'", lets, density);
}

TEST(InstanceFunctions, SmoothnessIgnoresLines) {
  EXPECT_EQ(WithInstance(on_the_square("3/2*step(b - s) + step(2*s - 2*b)/2")).verdict("smoothness(mine) == 2/3"),
            Verdict::Proved);
  EXPECT_EQ(WithInstance(on_the_square("1 + step(s + b - 2)")).verdict("smoothness(mine) == 1"), Verdict::Proved);
}

TEST(InstanceFunctions, SmoothnessNeedsADensity) {
  EXPECT_THROW(WithInstance(on_the_square("sqrt(w)^2/w")).verdict("forall w in [-1, 1]: smoothness(mine(w = w)) == 1"),
               Undefined);
}

TEST(InstanceFunctions, AVariableSettingIsNeitherCapturedNorDropped) {
  const WithInstance captured(on_the_square("f(s)/(2*w + 1/2)", "h = '2*w'\n'f(w)' = 'h + w'"));
  EXPECT_THROW(captured.verdict("forall w in [0, 1]: volume(mine(w = w), 1/2) == 1/8"), InputError);
  const WithInstance negative(on_the_square("1 + integral(u, 0, w, 1)*(2*s - 1)"));
  try {
    EXPECT_NE(negative.verdict("forall w in [4, 5]: volume(mine(w = w), 1/2) < 0"), Verdict::Proved);
  } catch (const Undefined& error) {
    EXPECT_THAT(error.what(), ::testing::HasSubstr("w = "));
  }
}

TEST(InstanceFunctions, PrintAsTheyWereWritten) {
  WithInstance with(kBoxAndAtom);
  with.scope.declare("x");
  for (const char* text : {"gft(perturbed(v = x, eps = 1/100), x)", "feedback(mine(w = x), 0, x, 1, 0)",
                           "feedback(red, 0, 1, x, 1)", "mass(base)"}) {
    EXPECT_EQ(to_string(parse_expr(text, with.scope)), text);
  }
}

TEST(InstanceFunctions, NeedBudgetBalanceAndTheRequirement) {
  const WithInstance with(kBoxAndAtom);
  EXPECT_THROW(Value(parse_expr("gft(uniform, 3/4, 1/4)", with.scope)), Undefined);
  EXPECT_THROW(Value(parse_expr("feedback(uniform, 0, 1, 2, 0)", with.scope)), Undefined);
  EXPECT_THROW(parse_expr("gft(perturbed(v = 1), 1/4)", with.scope), InputError);
  EXPECT_THROW(parse_expr("gft(perturbed(u = 1), 1/4)", with.scope), InputError);
  EXPECT_THROW(parse_expr("gft(yours, 1/4)", with.scope), InputError);
  EXPECT_THROW(with.verdict("forall v in [0, 1]: mass(perturbed(v = v)) == 1"), Undefined);
}

TEST(InstanceFunctions, ProveNothingOfSettingsThatGiveNoDistribution) {
  const WithInstance with(kBoxAndAtom);
  EXPECT_EQ(with.verdict("forall w in [0, 1]: gft(mine(w = w), 1/2) == 7/12 - w/12"), Verdict::Proved);
  EXPECT_THROW(with.verdict("forall w in [0, 2]: gft(mine(w = w), 1/2) == 7/12 - w/12"), Undefined);
  const WithInstance heavy("let.c = 1\n[[piece]]\nseller = [0, 1]\nbuyer = [0, 1]\ndensity = 'c'");
  EXPECT_THROW(heavy.verdict("forall c in [1, 2]: gft(mine(c = c), 1/2) > 0"), Undefined);
  const WithInstance curved("let.c = 0\n[[piece]]\nseller = [0, 1]\nbuyer = [0, 1]\ndensity = '1 + c*(3*s^2 - 1)'");
  EXPECT_ANY_THROW(curved.verdict("forall c in [0, 5]: mass(mine(c = c)) == 1"));
}

TEST(InstanceFunctions, GiveSmoothnessAsAFormulaInTheSettings) {
  const WithInstance boxes(
      "let.p = 0\n[[piece]]\nseller = [0, 0.25]\nbuyer = [0, 1]\nmass = 0.5\n"
      "[[piece]]\nseller = ['p', 'p + 1/4']\nbuyer = [0, 1]\nmass = 0.5");
  EXPECT_EQ(boxes.verdict("forall x in [0, 1/4): smoothness(mine(p = x)) == 1/4"), Verdict::Proved);
  EXPECT_EQ(boxes.verdict("forall x in [1/4, 3/4]: smoothness(mine(p = x)) == 1/2"), Verdict::Proved);
  EXPECT_EQ(boxes.verdict("forall x in [0, 3/4]: gft(mine(p = x), 1) == 0"), Verdict::Proved);
  const WithInstance with(kBoxAndAtom);
  EXPECT_EQ(with.verdict("forall w in (0, 1]: smoothness(mine(w = w)) == 0"), Verdict::Proved);
  EXPECT_EQ(with.verdict("forall w in [0, 0]: smoothness(mine(w = w)) == 1/8"), Verdict::Proved);
}

}  // namespace
}  // namespace regret::trade::testing
