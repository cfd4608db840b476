#include "regretcheck/ledger/verify.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/ledger/checks.hpp"
#include "regretcheck/ledger/explain.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::ledger {
namespace {

std::string entry_text(const std::string& id, const std::string& keys) {
  return fmt::format("[[claim]]\nid = '{}'\n{}\n", id, keys);
}

std::vector<Verified> verify_text(const std::string& text, const Options& options = {}) {
  return verify({parse(text, "my.toml")}, options);
}

/// The JSON results by id.
Json by_id(const std::vector<Verified>& verified) {
  Json rows;
  const Json document = to_json(verified);
  for (const Json& row : document["results"]) rows[row["id"].get<std::string>()] = row;
  return rows;
}

std::string draft() {
  return entry_text("true", "states = '1 < 2'") + entry_text("cited", "cited = 'A book'") +
         entry_text("false", "states = 'forall int n in [1, 9]: n < 5'\ncorrection = 'true'") +
         entry_text("hopeless", "states = '2 < 1'") + entry_text("lemma", "needs = ['false', 'cited']") +
         entry_text("theorem", "needs = ['true', 'lemma']") + entry_text("lost", "needs = ['theorem', 'hopeless']") +
         entry_text("sound", "needs = ['true']");
}

TEST(Verify, AStepWithNoAnswerIsNamedAndIsNotPassedOver) {
  const testing::Scratch folder;
  folder.write("curved.toml",
               "requires = '0 <= w <= 1'\nnormalize = true\n[let]\nw = 1\n[[piece]]\nseller = [0, 1]\nbuyer = [0, "
               "1]\ndensity = '1 + w*s^2*b'");
  const std::string text = "instances = {curved = 'curved.toml'}\n" + draft() +
                           entry_text("hard", "states = 'forall w in [0, 1]: smoothness(curved(w = w)) > 0'") +
                           entry_text("waiting", "needs = ['false', 'hard']");
  Json rows = by_id(verify({parse(text, folder.path("my.toml"))}));
  EXPECT_EQ(rows["true"]["verdict"], "proved");
  EXPECT_EQ(rows["hard"]["verdict"], "undecided");
  EXPECT_EQ(rows["waiting"]["reason"], "its step hard is undecided");
  EXPECT_TRUE(rows["waiting"]["weakest"].is_null());
}

TEST(Verify, SaysWhatAnInstanceIs) {
  const testing::Scratch folder;
  folder.write("shop.toml",
               "normalize = true # private\n[let]\nw = 0.5\n[[piece]]\nseller = [0, 'w']\nbuyer = 1\nmass = 2");
  const Ledger mine = parse("instances = {shop = 'shop.toml', unused = 'shop.toml'}\n" +
                                entry_text("it", "states = 'gft(shop(w = 1/4), 1) > 0'"),
                            folder.path("my.toml"));
  EXPECT_THAT(instances_used(mine, {0}),
              ::testing::ElementsAre("shop is shop.toml, with normalize = true, with w = 0.5. "
                                     "Piece 1: seller = [0, w], buyer = 1, mass = 2."));
}

TEST(Verify, ABrokenStepTouchesWhatRestsOnIt) {
  Json rows = by_id(verify_text(draft()));
  EXPECT_EQ(rows["false"]["witness"], Json({{"n", "5"}}));
  EXPECT_EQ(rows["cited"]["verdict"], "assumed");
  EXPECT_EQ(rows["theorem"]["verdict"], "step-broken");
  EXPECT_EQ(rows["theorem"]["evidence"], "argued");
  EXPECT_EQ(rows["theorem"]["broken"], Json::array({"false"}));
  EXPECT_EQ(rows["theorem"]["restored"], true);
  EXPECT_EQ(rows["theorem"]["weakest"], "cited");
  EXPECT_EQ(rows["lost"]["restored"], false);
  EXPECT_EQ(rows["sound"]["verdict"], "steps-hold");
}

TEST(Verify, AWrongCorrectionRestoresNothing) {
  Json rows = by_id(verify_text(entry_text("a", "states = '2 < 1'\ncorrection = 'b'") +
                                entry_text("b", "states = '3 < 1'") + entry_text("c", "needs = ['a']")));
  EXPECT_EQ(rows["c"]["restored"], false);
}

RC_GTEST_PROP(Verify, ExpectNeverInfluencesAVerdict, (bool truth)) {
  const std::string word = *rc::gen::elementOf(verdict_words());
  const auto verified =
      verify_text(entry_text("a", fmt::format("states = '{} < 1'\nexpect = '{}'", truth ? 0 : 2, word)));
  const std::string verdict = to_string(verified[0].results[0].verdict);
  RC_ASSERT(verdict == (truth ? "proved" : "refuted"));
  RC_ASSERT(tally(verified).unexpected.empty() == (verdict == word));
}

TEST(Verify, AnEntryWithNoAnswerHidesNoOther) {
  Ledger ledger = parse(entry_text("undefined", "states = 'forall x in [0, 1]: x/x == 1'") +
                            entry_text("true", "states = '1 < 2'") + entry_text("stuck", "cited = ''") +
                            entry_text("theorem", "needs = ['true', 'stuck']"),
                        "my.toml");
  const auto stuck = [](const CheckSettings&) -> CheckOutcome { throw Undecided("too hard"); };
  ledger.entries[2].check = std::make_shared<BoundCheck>(BoundCheck{{.run = stuck}, {}});
  Json rows = by_id(verify({ledger}));
  EXPECT_EQ(rows["undefined"]["verdict"], "undefined");
  EXPECT_THAT(rows["undefined"]["reason"].get<std::string>(), ::testing::HasSubstr("x = 0"));
  EXPECT_EQ(rows["true"]["verdict"], "proved");
  EXPECT_EQ(rows["stuck"]["verdict"], "undecided");
  EXPECT_EQ(rows["theorem"]["verdict"], "undecided");
  EXPECT_TRUE(rows["theorem"]["evidence"].is_null());
}

TEST(Verify, ASlowCheckRunsOnlyWhenThorough) {
  Ledger ledger = parse(entry_text("slow", "cited = ''") + entry_text("theorem", "needs = ['slow']"), "my.toml");
  const auto fails = [](const CheckSettings&) { return CheckOutcome{.passed = false}; };
  ledger.entries[0].check =
      std::make_shared<BoundCheck>(BoundCheck{{.evidence = Check::Evidence::Sampled, .slow = true, .run = fails}, {}});
  const auto quick = verify({ledger});
  EXPECT_EQ(by_id(quick)["theorem"]["verdict"], "skipped");
  EXPECT_TRUE(tally(quick).unexpected.empty());
  Json rows = by_id(verify({ledger}, {.thorough = true}));
  EXPECT_EQ(rows["slow"]["verdict"], "contradicted");
  EXPECT_EQ(rows["theorem"]["verdict"], "step-broken");
}

TEST(Verify, OnlyReportsOneEntryButDecidesItsSteps) {
  const auto verified = verify_text(draft(), {.only = {"theorem"}});
  Json rows = by_id(verified);
  EXPECT_EQ(rows.size(), 1U);
  EXPECT_EQ(rows["theorem"]["restored"], true);
  EXPECT_EQ(verified[0].results[*verified[0].ledger.find("hopeless")].verdict, Verdict::Skipped);
  EXPECT_THROW(verify_text(draft(), {.only = {"absent"}}), InputError);
}

TEST(Verify, AChainOfNeedsMayBeAsLongAsTheLedger) {
  constexpr int kLength = 20'000;
  std::string text;
  for (int step = 0; step < kLength; ++step)
    text += entry_text(std::to_string(step), fmt::format("needs = ['{}']", step + 1));
  const auto verified = verify_text(text + entry_text(std::to_string(kLength), "states = '2 < 1'"));
  EXPECT_EQ(tally(verified).verdicts.at(Verdict::StepBroken), std::size_t{kLength});
}

TEST(Verify, ThreadsDoNotChangeTheResults) {
  std::string text;
  for (int n = 0; n < 200; ++n)
    text += entry_text(std::to_string(n), fmt::format("states = 'forall x in [0, 1]: x*(1 - x) < {}/400'", n));
  const auto alone = verify_text(text, {.threads = 1});
  EXPECT_EQ(tally(alone).verdicts.at(Verdict::Refuted), 101U);
  EXPECT_EQ(to_json(alone), to_json(verify_text(text, {.threads = 4})));
}

TEST(Explain, ShowsTheComparisonThatFailsWithEnoughDigitsToDiffer) {
  const auto verified =
      verify_text(entry_text("a", "states = '1 < 2 and not (1/3 < 1/3 + 1e-25 or 1/0 > 0) and 1/0 > 0'"));
  const std::vector<Sides> sides = failing_sides(verified[0], 0, 6);
  ASSERT_EQ(sides.size(), 1U);
  EXPECT_EQ(regret::to_string(sides[0].comparison.left), "1/3");
  EXPECT_NE(sides[0].left, sides[0].right);
}

}  // namespace
}  // namespace regret::ledger
