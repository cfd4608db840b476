#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace regret::testing {
namespace {

TEST(Prove, TheExitStatusIsTheVerdict) {
  EXPECT_EQ(program({"prove", "-1 < 0"}).status, 0);
  EXPECT_EQ(program({"prove", "1 < 0"}).status, 1);
  EXPECT_EQ(program({"prove", "1/0 < 0"}).status, 2);
  EXPECT_EQ(program({"prove", "1 < 2", "--timeout", "0"}).status, 2);
  EXPECT_EQ(program({"prove", "integral(t, 0, 1, 1/(1 + t^2)) == pi/4", "--timeout", "1/2"}).status, 3);
}

TEST(Prove, JsonGivesTheWitness) {
  const auto result = program({"prove", "forall int T in [1, inf): T^2 < 1000", "--json"}).json();
  EXPECT_EQ(result["verdict"], "refuted");
  EXPECT_EQ(result["witness"], nlohmann::json({{"T", "32"}}));
}

TEST(Best, JsonGivesBothEnds) {
  const auto result =
      program({"best", "forall x in [0, 1]: x*(1 - x) <= k/3", "--constant", "k", "--digits", "4", "--json"}).json();
  EXPECT_EQ(result, nlohmann::json({{"lo", "0.7499"}, {"hi", "0.75"}, {"holds", "above"}}));
}

}  // namespace
}  // namespace regret::testing
