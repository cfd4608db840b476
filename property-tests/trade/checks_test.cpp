// Each named check passes as the ledger sets it up, and fails once one setting is wrong.
#include "regretcheck/trade/checks.hpp"

#include <gmock/gmock.h>

#include "regretcheck/trade/constants.hpp"

namespace regret::trade {
namespace {

using Written = std::map<std::string, std::string>;

bool check_passes(const std::string& name, const Written& written) {
  CheckSettings settings;
  for (const char* constant : {"c_prob", "c_plat", "spike", "plateau"})
    settings.scope.set(constant, paper_constant(constant).expr());
  for (const auto& [key, text] : written) settings.sources.emplace(key, text);
  return std::ranges::find(checks(), name, &Check::name)->run(settings).passed;
}

void expect_check_catches(const std::string& name, const Written& right, const Written& faults) {
  EXPECT_TRUE(check_passes(name, right)) << name;
  for (const auto& [key, text] : faults) {
    Written wrong = right;
    wrong[key] = text;
    EXPECT_FALSE(check_passes(name, wrong)) << name << " with " << key << " = " << text;
  }
}

TEST(Checks, OfTheLowerBound) {
  expect_check_catches(
      "one-bit-coupling",
      {{"denominator", "3"}, {"least", "min(q/p, (1 - q)/(1 - p))"}, {"most", "max(q/p, (1 - q)/(1 - p))"}},
      {{"least", "0"}, {"most", "q/p"}});
  expect_check_catches("simulated-feedback", {{"K", "3"}, {"c_prob", "c_prob"}}, {{"c_prob", "0.95*c_prob"}});
  expect_check_catches("apple-regret", {{"K", "3"}, {"c_plat", "c_plat"}, {"c_spike", "spike"}},
                       {{"c_plat", "2*c_plat"}, {"c_spike", "1.001*spike"}});
  expect_check_catches("reduction-law",
                       {{"K", "2"}, {"k", "1"}, {"c_prob", "c_prob"}, {"assumed", "c_prob"}, {"runs", "300000"}},
                       {{"c_prob", "0"}});
}

TEST(Checks, OfSmallGames) {
  expect_check_catches("apple-small-games",
                       {{"horizon", "3"},
                        {"bias", "1/30"},
                        {"kl", "N*kl(1/2, 1/2 + 1/30)"},
                        {"distance", "sqrt(2*N)/30"},
                        {"gap", "T*sqrt(2*N)/30"}},
                       {{"kl", "N*kl(1/2 + 1/30, 1/2)"}, {"distance", "0.99*sqrt(N)/30"}, {"gap", "sqrt(N)/30"}});
}

TEST(Checks, OfSamples) {
  expect_check_catches(
      "trade-frequencies",
      {{"against", "base"}, {"price", "2/5"}, {"buyer_price", "2/5"}, {"samples", "1e6"}, {"gain", "plateau"}},
      {{"gain", "1.02*plateau"}});
  expect_check_catches("one-bit-estimator",
                       {{"against", "base"}, {"price", "1/4"}, {"samples", "1e6"}, {"gain", "plateau"}},
                       {{"gain", "1.02*plateau"}});
}

TEST(Checks, OfPaths) {
  const Written blind = {{"learner", "blind-exp3"},
                         {"against", "base"},
                         {"horizon", "1000"},
                         {"runs", "10"},
                         {"K", "5"},
                         {"eta", "1/20"},
                         {"gamma", "1/2"},
                         {"exploring", "1/2"},
                         {"factor", "eta*(1 + eta*K/gamma)"}};
  expect_check_catches("pseudocode-law", blind, {{"exploring", "0.45"}});
  expect_check_catches("potential", blind, {{"factor", "eta"}});
}

TEST(Checks, OfRegret) {
  expect_check_catches("trade-regret",
                       {{"learner", "random"},
                        {"against", "uniform"},
                        {"horizon", "1e4"},
                        {"runs", "32"},
                        {"at_least", "T/24"},
                        {"at_most", "T/24"}},
                       {{"at_least", "T/20"}, {"at_most", "T/28"}});
  expect_check_catches("red-and-blue",
                       {{"learner", "scouting"}, {"horizon", "1e4"}, {"runs", "16"}, {"at_least", "T/24"}},
                       {{"at_least", "T/8"}, {"learner", "price-hedge"}});
  expect_check_catches("trade-exponent",
                       {{"learner", "blind-exp3"},
                        {"against", "base"},
                        {"horizon", "1e7"},
                        {"last_horizon", "1e10"},
                        {"runs", "16"},
                        {"at_most", "0.8"}},
                       {{"at_most", "2/3"}, {"K", "1"}});
}

}  // namespace
}  // namespace regret::trade
