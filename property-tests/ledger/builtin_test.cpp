// The built-in ledgers, against values derived independently at high precision.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/ledger/explain.hpp"
#include "regretcheck/prover/failures.hpp"

namespace regret::ledger {
namespace {

void expect_all_as_expected(bool thorough) {
  for (const Verified& verified : verify(read_all({}), {.thorough = thorough, .timeout_seconds = 120})) {
    for (std::size_t index = 0; index < verified.results.size(); ++index) {
      const Result& result = verified.results[index];
      const std::string name = verified.ledger.name + " " + verified.ledger.entries[index].id;
      EXPECT_TRUE(verified.as_expected(index)) << name << " is " << to_string(result.verdict) << ": " << result.reason;
      EXPECT_TRUE(!falls(result.verdict) || result.restored) << name << " has no correction that stands";
      EXPECT_TRUE(!thorough || result.verdict != Verdict::Skipped) << name;
    }
  }
}

TEST(Builtin, EveryVerdictIsExpectedAndEveryErrorCorrected) { expect_all_as_expected(false); }

TEST(SlowBuiltin, SoIsEverySlowCheck) { expect_all_as_expected(true); }

TEST(Builtin, EveryNumberedStatementOfTheTradePaperHasAnEntry) {
  const Ledger trade = read("trade");
  for (const auto& [kind, count] : std::map<std::string, int>{{"Theorem", 6},
                                                              {"Lemma", 3},
                                                              {"Claim", 6},
                                                              {"Observation", 1},
                                                              {"Definition", 2},
                                                              {"Equation", 18},
                                                              {"Table", 1}}) {
    for (int number = 1; number <= count; ++number) {
      const std::regex mention(fmt::format(R"({}s? (\d+(,| and) )?{}\b)", kind, number));
      EXPECT_TRUE(std::ranges::any_of(trade.entries,
                                      [&](const Entry& entry) { return std::regex_search(entry.source, mention); }))
          << kind << " " << number;
    }
  }
}

TEST(Builtin, WitnessesAreTheLeastCounterexamples) {
  const std::map<std::string, std::pair<std::string, double>> least{{"theorem-1-rate", {"K", 43}},
                                                                    {"lemma-3-first-case", {"T", 8008}},
                                                                    {"theorem-4-conditions", {"T", 1}},
                                                                    {"theorem-3-exponent", {"T", 1.91975e26}}};
  for (const auto& [id, expected] : least) {
    const Verified trade = verify({read("trade")}, {.only = {id}, .timeout_seconds = 120}).front();
    const Expr& witness = trade.results[*trade.ledger.find(id)].witness.at(expected.first);
    EXPECT_NEAR(Value(witness).to_double() / expected.second, 1, 5e-6) << id;
  }
}

TEST(Builtin, LemmaThreeFailsIn26Runs) {
  const Ledger trade = read("trade");
  const std::vector<FailingRun> runs = failures(trade.entries[*trade.find("lemma-3-first-case")].states->claim, 120);
  Integer horizons = 0;
  for (const FailingRun& run : runs) horizons += *run.to - *run.from + 1;
  EXPECT_EQ(runs.size(), 26U);
  EXPECT_EQ(horizons, 271'175);
}

TEST(Builtin, ConstantsMatchTheirReferenceValues) {
  const Scope scope = read_scope("trade");
  for (const auto& [name, value] : std::map<std::string, std::string>{{"plateau", "0.2775021551496431576535"},
                                                                      {"spike", "0.0266752872652392973"},
                                                                      {"c_plat", "0.0558311781836901757"},
                                                                      {"exploration_cost", "0.1108354884829764910"}}) {
    EXPECT_TRUE(holds(parse_cond(fmt::format("abs({} - {}) < 1e-18", name, value), scope))) << name;
  }
}

}  // namespace
}  // namespace regret::ledger
