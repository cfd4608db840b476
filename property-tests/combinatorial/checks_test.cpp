// Each check passes on the paper's constants, and fails on wrong ones.
#include "regretcheck/combinatorial/checks.hpp"

#include <gmock/gmock.h>

#include "regretcheck/combinatorial/formulas.hpp"
#include "regretcheck/combinatorial/growth.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

using Sources = std::map<std::string, Source>;

CheckOutcome run_check(const std::string& name, Sources settings, const Sources& more = {}) {
  settings.insert(more.begin(), more.end());
  return std::ranges::find(checks(), name, &Check::name)->run({formulas(), settings});
}

TEST(Checks, ActionSets) {
  const Sources rankings{{"problem", "ranking"}, {"rank", "ranking_rank(k, n)"}, {"count", "ranking_actions(k, n)"}};
  EXPECT_TRUE(run_check("action-set", rankings).passed);
  EXPECT_THAT(run_check("action-set", {{"least_column_sum", "1"}}, rankings).witness,
              testing::ElementsAre(std::pair("k", "1"), std::pair("n", "2")));
  EXPECT_FALSE(run_check("action-set", {{"rank", "k*(n - 1) + 1"}}, rankings).passed);
  EXPECT_FALSE(run_check("action-set", {{"count", "n^k"}}, rankings).passed);
  EXPECT_TRUE(run_check("figure-one", {{"edges", "k*n"}, {"vertices", "k*n/2 + k/2 + 1"}}).passed);
  EXPECT_FALSE(run_check("figure-one", {{"edges", "k*n"}, {"vertices", "k*n/2 + k/2"}}).passed);
}

TEST(Checks, Lemmas7And8) {
  EXPECT_TRUE(run_check("blind-plays", {{"problem", "multitask"}, {"at_least", "T/n"}, {"at_most", "T/n"}}).passed);
  EXPECT_FALSE(run_check("blind-plays", {{"problem", "multitask"}, {"at_most", "T/(n + 1)"}}).passed);
  EXPECT_FALSE(run_check("blind-plays", {{"problem", "multitask"}, {"at_least", "T/2"}}).passed);
  EXPECT_TRUE(run_check("blind-plays", {{"problem", "ranking"}, {"at_most", "T/(n - k + 1)"}}).passed);
  // Finding where the other elements belong does help on rankings, so Lemma 7 must not carry over.
  EXPECT_THROW(run_check("blind-plays", {{"problem", "ranking"}, {"at_most", "T/n"}}), Undecided);
  EXPECT_THROW(run_check("blind-plays", {{"problem", "ranking"}}), InputError);
}

TEST(Checks, ChainRule) {
  for (const char* problem : {"multitask", "ranking"}) {
    EXPECT_TRUE(run_check("chain-rule", {{"problem", problem}, {"divergence", "round*plays"}}).passed);
    for (const char* wrong : {"round*plays/2", "round*T/n", "round*plays*k"}) {
      EXPECT_FALSE(run_check("chain-rule", {{"problem", problem}, {"divergence", wrong}}).passed) << wrong;
    }
  }
  EXPECT_THROW(run_check("chain-rule", {{"problem", "ranking"}, {"divergence", "round*plays^2"}}), InputError);
}

TEST(Checks, Variance) {
  for (const char* noise : {"correlated", "independent"}) {
    const bool shared = noise == std::string("correlated");
    EXPECT_EQ(run_check("observed-variance", {{"noise", noise}, {"variance", "k^2*s^2"}}).passed, shared);
    EXPECT_EQ(run_check("observed-variance", {{"noise", noise}, {"variance", "k*s^2"}}).passed, !shared);
  }
}

TEST(Checks, Regret) {
  const Sources game{{"problem", "multitask"}, {"learner", "all"}, {"k", "2"}, {"n", "2"}, {"T", "32"}};
  EXPECT_TRUE(run_check("combinatorial-regret", game, {{"at_least", "s*U(k, n, T)/8"}}).passed);
  EXPECT_FALSE(run_check("combinatorial-regret", game, {{"at_least", "s*U(k, n, T)/3"}}).passed);
  EXPECT_FALSE(run_check("combinatorial-regret", game, {{"at_most", "s*U(k, n, T)/8"}}).passed);
}

TEST(Growth, CorrelatedNoiseCostsAFactorOfSqrtK) {
  EXPECT_NEAR(regret_against_k(Noise::Correlated).exponent.mean, 2, 0.1);
  EXPECT_NEAR(regret_against_k(Noise::Independent).exponent.mean, 1.5, 0.1);
}

TEST(SlowChecks, GrowthTellsTheTwoNoisesApart) {
  const Sources square{{"exponent", "2"}, {"tolerance", "0.1"}};
  EXPECT_TRUE(run_check("growth-in-k", square, {{"noise", "correlated"}}).passed);
  EXPECT_FALSE(run_check("growth-in-k", square, {{"noise", "independent"}}).passed);
}

}  // namespace
}  // namespace regret::combinatorial
