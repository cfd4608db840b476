#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "cli/program.hpp"

namespace regret::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

Outcome verify_claims(const std::vector<std::string>& claims, std::vector<std::string> words = {}) {
  const Scratch scratch;
  std::string text;
  for (const std::string& keys : claims)
    text += fmt::format("[[claim]]\nid = 'c{}'\n{}\n", &keys - claims.data(), keys);
  words.insert(words.begin(), "verify");
  words.push_back(scratch.write("my.toml", text));
  return program(words);
}

TEST(VerifyCommand, TheStatusSaysWhetherAllWasAsExpected) {
  EXPECT_EQ(verify_claims({"states = '1 < 2'", "states = '2 < 1'\nexpect = 'refuted'"}).status, 0);
  EXPECT_EQ(verify_claims({"states = '2 < 1'"}).status, 1);
  EXPECT_EQ(verify_claims({"states = '1 < 2'\nexpect = 'refuted'"}).status, 1);
  EXPECT_EQ(verify_claims({"states = '1 <'"}).status, 2);
  const std::string open_problem = "states = 'forall int n in [8, inf), int m in [1, inf): factorial(n) + 1 != m^2'";
  EXPECT_EQ(verify_claims({open_problem}, {"--timeout", "0.1"}).status, 3);
  EXPECT_EQ(verify_claims({open_problem, "states = '2 < 1'"}, {"--timeout", "0.1"}).status, 1);
}

TEST(VerifyCommand, AnUndefinedClaimIsAnErrorBesideTheOtherResults) {
  const Outcome outcome = verify_claims({"states = '1 < 2'", "states = 'forall x in [0, 1]: 1/x > 0'"}, {"--json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("my.toml:5:7"), HasSubstr("x = 0")));
  EXPECT_EQ(outcome.json()["results"][0]["verdict"], "proved");
}

TEST(VerifyCommand, OnlyShowsBothSidesAndTheCorrection) {
  const Outcome outcome = verify_claims({"states = 'forall int n in [1, 9]: n^2 < 5*n - 1/2'\ncorrection = 'c1'",
                                         "states = '17 < 18'", "states = '41 < 42'"},
                                        {"--only", "c0"});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("n = 5"), HasSubstr(" 25"), HasSubstr(" 24.5"), HasSubstr("17 < 18"),
                                 ::testing::Not(HasSubstr("41 < 42"))));
}

TEST(VerifyCommand, ThePapersTableLeadsWithErrorsFitsATerminalAndEndsWithACount) {
  const Outcome outcome = program({"verify", "--timeout", "120"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out,
              AllOf(::testing::StartsWith("\nWrong in Repeated Bilateral Trade"), ::testing::EndsWith("expected.\n")));
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 80U) << line;
}

TEST(VerifyCommand, ALedgersNamesServeOtherCommands) {
  EXPECT_EQ(program({"eval", "spike/c_spike", "--ledger", "trade", "--json"}).json()["value"]["exact"], "216");
  EXPECT_EQ(program({"eval", "gft(uniform, 1/2)", "--json"}).json()["value"]["exact"], "1/8");
  EXPECT_EQ(program({"eval", "c_spike"}).status, 2);
}

TEST(ReportCommand, NeverOverwritesItsLedger) {
  const Scratch scratch;
  const std::string text = "[[claim]]\nid = 'a'\nstates = '2 < 1'\n";
  const std::string ledger = scratch.write("my.toml", text);
  EXPECT_EQ(program({"report", ledger, "--out", ledger}).status, 2);
  EXPECT_EQ(read_file(ledger), text);
  EXPECT_EQ(program({"report", ledger, "--out", scratch.path("my.html")}).status, 0);
  EXPECT_THAT(read_file(scratch.path("my.html")), HasSubstr("2 &lt; 1"));
}

}  // namespace
}  // namespace regret::testing
