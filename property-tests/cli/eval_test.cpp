#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace regret::testing {
namespace {

using ::testing::HasSubstr;

TEST(Eval, GivesTheExactValueAndItsDigits) {
  const auto value = program({"eval", "2*ln(x)", "--set", "x=27/16", "--digits", "41", "--json"}).json()["value"];
  EXPECT_EQ(value["decimal"], "1.0464962875290956730336144498697416832809");
  EXPECT_EQ(program({"eval", value["exact"].get<std::string>() + " - 2*ln(27/16)"}).out, "0\n");
}

TEST(Eval, TakesAnExpressionThatStartsWithAMinus) { EXPECT_EQ(program({"eval", "-2^2"}).out, "-4\n"); }

TEST(Eval, PointsAtTheColumnOfAMistake) {
  const Outcome outcome = program({"eval", "1 + π*foo"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("column 7: unknown name foo\n  1 + π*foo\n        ^"));
}

TEST(Eval, NamesTheLimitThatInputPasses) {
  const std::string nested = std::string(50'000, '(') + "1" + std::string(50'000, ')');
  for (const Outcome& outcome :
       {program({"eval", "9^9^9^9"}), program({"eval", nested}), program({"eval", "1e99999999"}),
        program({"eval", "pi", "--digits", "1e9"}), program({"eval", "sum(t, 1, 1e12, (-1)^t/t)"})}) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ::testing::AnyOf(HasSubstr("limit"), HasSubstr("at most")));
  }
}

TEST(Eval, ReportsAFullDisk) {
  const Outcome outcome = shell(shell_word(kProgram) + " eval pi >/dev/full");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

}  // namespace
}  // namespace regret::testing
