// Whole simulations. A comparison within five standard errors fails by chance about once in 1e5 seeds.
#include "regretcheck/trade/game/game.hpp"

#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "regretcheck/trade/apple/coupling.hpp"
#include "regretcheck/trade/apple/tasting.hpp"
#include "regretcheck/trade/game/market.hpp"
#include "regretcheck/trade/learners/table.hpp"
#include "regretcheck/trade/problems.hpp"
#include "regretcheck/trade/smoothness.hpp"

namespace regret::trade {
namespace {

Simulation game_of(const std::string& learner, const std::vector<std::string>& against, std::int64_t horizon,
                   const Assignments& parameters = {}, const std::string& adversary = "") {
  Simulation request{
      .problem = "trade", .learner = learner, .horizon = horizon, .runs = 64, .threads = 1, .parameters = parameters};
  if (!against.empty()) request.options["against"] = against;
  if (!adversary.empty()) request.options["adversary"] = {adversary};
  return request;
}

SimulationResult played(Simulation request, Method method = Method::Auto) {
  request.method = method;
  return problems()[request.problem == "apple" ? 1 : 0].prepare(request)({});
}

TEST(Game, AFixedPriceHasItsExactRegret) {
  for (const Method method : {Method::Rounds, Method::Jump}) {
    const Estimate regret = played(game_of("fixed", {"uniform"}, 3200, {{"price", "1/4"}}), method).regret;
    EXPECT_EQ(regret.mean, 100);
    EXPECT_EQ(regret.standard_error, 0);
  }
  EXPECT_EQ(played(game_of("fixed", {"base"}, kMaxHorizon, {{"price", "1/3"}})).regret.mean, 0);
}

TEST(Game, RegretIsAgainstAllPricesAndNotTheGrid) {
  // The grid {1} never trades on uniform valuations, where the best price gains 1/8.
  EXPECT_EQ(played(game_of("price-hedge", {"uniform"}, 800, {{"K", "1"}})).regret.mean, 100);
}

TEST(Game, ACycleIsMeasuredAgainstOnePriceForAllRounds) {
  // 3/8 gains 1/3 on blue and 1/4 on red, and 5/8 the reverse. Red comes twice.
  EXPECT_NEAR(played(game_of("fixed", {"red", "blue"}, 3, {{"price", "3/8"}})).regret.mean, 1.0 / 12, 1e-14);
}

TEST(Game, JumpsAgreeWithRounds) {
  for (const Simulation& request :
       {game_of("price-hedge", {"base"}, 5000), game_of("price-hedge", {"uniform"}, 3000, {{"eta", "50"}}),
        game_of("price-hedge", {"red"}, 5), game_of("blind-exp3", {"perturbed"}, 30'000),
        game_of("random", {"blue"}, 1000),
        game_of("blind-exp3", {"uniform"}, 2000, {{"eta", "50"}, {"gamma", "1/2"}})}) {
    Simulation other = request;
    other.seed = 2;
    EXPECT_GT(agreement(played(request, Method::Rounds).regret, played(other, Method::Jump).regret), 1e-6)
        << to_json(request);
  }
}

TEST(Game, BlindExp3MatchesIndependentFigures) {
  for (const auto& [horizon, expected] : {std::pair(1e6, 2.05e4), {1e9, 4.82e6}, {1e12, 9.95e8}, {1e18, 3.72e13}}) {
    Simulation request = game_of("blind-exp3", {"uniform"}, static_cast<std::int64_t>(horizon));
    request.runs = horizon > 1e12 ? 1 : 32;
    EXPECT_NEAR(played(request).regret.mean / expected, 1, 0.03) << horizon;
  }
}

void expect_a_faithful_trace(Simulation request) {
  const testing::Scratch scratch;
  request.runs = 2;
  const Json plain = to_json(played(request, Method::Rounds));
  request.trace = scratch.path("trace");
  EXPECT_EQ(to_json(played(request)), plain) << to_json(request);
  std::istringstream lines(read_file(request.trace));
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    const Json round = Json::parse(line);
    ASSERT_EQ(round["t"], ++count);
    ASSERT_EQ(round["gain"],
              gain_from_trade({round["p"].get<double>(), round["q"].get<double>()}, {round["s"], round["b"]}));
  }
  EXPECT_EQ(count, request.horizon);
}

TEST(Game, ATraceRecordsTheRunAndDoesNotChangeIt) {
  for (const std::string& learner : learner_names()) {
    expect_a_faithful_trace(game_of(learner, {"base"}, 300));
    expect_a_faithful_trace(game_of(learner, {"red", "blue"}, 300));
  }
}

TEST(Game, SeesAChangeToAnInstancesFileOrSettings) {
  const testing::Scratch scratch;
  const auto regret = [&](const std::string& buyer, const std::string& x) {
    const std::string text = "let = {x = 0}\npiece = [{seller = 'x', buyer = '" + buyer + "', mass = 1}]";
    Simulation request = game_of("fixed", {scratch.write("atom.toml", text)}, 8, {{"price", "1"}});
    request.settings = {{"x", x}};
    return played(request).regret.mean;
  };
  EXPECT_EQ(regret("1/2", "0"), 4);
  EXPECT_EQ(regret("3/4", "0"), 6);
  EXPECT_EQ(regret("3/4", "1/2"), 2);
  EXPECT_EQ(regret("1/2", "0"), 4);
}

TEST(Game, ABoundIsGivenOnlyUnderItsTheoremsConditions) {
  EXPECT_NEAR(*played(game_of("price-hedge", {"red"}, 100)).bound, 2 * std::sqrt(100 * std::log(10)) + 640.0 / 3, 1e-9);
  EXPECT_TRUE(played(game_of("price-hedge", {"uniform"}, 100, {{"K", "42"}, {"eta", "1/sqrt(T)"}})).bound);
  const testing::Scratch scratch;
  for (const Simulation& request :
       {game_of("price-hedge", {"uniform"}, 100, {{"K", "43"}, {"eta", "1/sqrt(T)"}}),
        game_of("price-hedge", {"uniform"}, 3), game_of("blind-exp3", {"uniform"}, 1),
        game_of("blind-exp3", {"uniform"}, 100, {{"eta", "1"}}), game_of("moss", {"red", "blue"}, 100),
        game_of("blind-exp3", {scratch.write("atom.toml", "piece = [{seller = 0, buyer = 1, mass = 1}]")}, 100)}) {
    const SimulationResult result = played(request);
    EXPECT_FALSE(result.bound) << to_json(request);
    EXPECT_THAT(result.notes, ::testing::ElementsAre(::testing::StartsWith("No bound")));
  }
}

TEST(Game, ScoutingLearnsIndependentValuationsAndNotTheSquares) {
  const auto regret = [](const std::string& instance, const std::string& adversary) {
    Simulation request = game_of("scouting", {instance}, 200'000, {}, adversary);
    request.runs = 4;
    return played(request).regret.mean / request.horizon;
  };
  EXPECT_LT(regret("uniform", "iid"), 0.015);
  EXPECT_GT(regret("red", "squares") + regret("blue", "squares"), 1.0 / 12);
}

TEST(Adversaries, TheBoxesAreExactlySigmaSmooth) {
  for (const Rational& sigma : {Rational(1), Rational(99, 100), Rational(1, 3), Rational(1, 1000)}) {
    for (const Instance& box : sliding_boxes(sigma)) {
      EXPECT_EQ(total_mass(box).rational(), 1);
      EXPECT_EQ(try_compare(smoothness(box), Expr(sigma)), 0);
      EXPECT_TRUE(box.pieces[0].seller.from.number() >= 0 && box.pieces[0].buyer.to.number() <= 1);
    }
  }
}

TEST(Adversaries, TheAdaptiveOneChoosesTheGreatestLossInEveryRound) {
  const Opponent opponent = evasive(sliding_boxes(Rational(1, 16)));
  std::vector<std::vector<double>> gains;
  gains.reserve(opponent.instances.size());
  for (const Instance& box : opponent.instances) gains.push_back(tabulate(gft_curve(box), Grid{64}));
  const std::unique_ptr<Adversary> adversary = opponent.make();
  std::vector<double> losses(gains.size());
  Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    ASSERT_GT(losses[adversary->choose(random)], std::ranges::max(losses) - 1e-8) << round;
    const std::size_t price = random.below(32) + (round / 3000 % 2 == 0 ? 0 : 32);
    adversary->observe({Grid{64}, price}, {});
    for (std::size_t j = 0; j < gains.size(); ++j) losses[j] += std::ranges::max(gains[j]) - gains[j][price];
  }
}

TEST(Adversaries, TheAdaptiveOneLeavesAFixedPriceAndNotPriceHedge) {
  Simulation request = game_of("fixed", {}, 20'000, {}, "adaptive");
  request.runs = 4;
  EXPECT_GT(played(request).regret.mean, 0.24 * request.horizon);  // a box of side 1/4 gains 1/4 at its corner
  request.learner = "price-hedge";
  const SimulationResult result = played(request);
  EXPECT_LT(result.regret.mean, *result.bound);
}

TEST(Adversaries, TheMaximumStandsOutsideTheExpectation) {
  // Stays on one colour, picked by a coin. Each run's best price gains 1/3, but one price for all runs only 7/24.
  struct OneColour final : Adversary {
    std::optional<std::size_t> colour;
    std::size_t choose(Random& random) override { return *(colour = colour.value_or(random.below(2))); }
  };
  struct Shy final : LearnerOf<BanditFeedback> {
    PostedPrices post(Random&) override { return {0.0, 1.0}; }
    void observe(const BanditFeedback&) override {}
  };
  const Opponent opponent{{load_instance("red"), load_instance("blue")}, [] { return std::make_unique<OneColour>(); }};
  const Estimate regret =
      prepare_game({.horizon = 24, .runs = 4000}, {[] { return std::make_unique<Shy>(); }}, opponent)({}).regret;
  EXPECT_NEAR(regret.mean, 7, 5 * regret.standard_error);
  EXPECT_NEAR(regret.standard_error, 1 / std::sqrt(4000), 0.002);
}

TEST(AppleTasting, IotaFollowsTheRegions) {
  const HardFamily family{4, Rational(1, 48)};
  const auto iota = [&](int p, int q) { return family.iota(Rational(p, 48), Rational(q, 48)); };
  EXPECT_THAT((std::array{iota(16, 32), iota(18, 40), iota(24, 36)}), ::testing::ElementsAre(1, 2, 4));
  EXPECT_THAT((std::array{iota(16, 16), iota(19, 31), iota(24, 24)}), ::testing::ElementsAre(5, 6, 8));
  EXPECT_THAT((std::array{iota(15, 36), iota(17, 41), iota(25, 36)}), ::testing::Each(8));
}

TEST(AppleTasting, ACouplingNamesTheOutcomeThatPreventsIt) {
  const std::vector<Rational> even(3, Rational(1, 3));
  const std::vector<Rational> skewed = {Rational(1, 3), Rational(1, 12), Rational(7, 12)};
  EXPECT_EQ(couple(Rational(1, 2), Rational(3, 4), even, skewed).violating, 1);
  EXPECT_FALSE(couple(Rational(1, 2), Rational(7, 8), even, skewed).violating);
}

TEST(AppleTasting, LosesNoMoreThanTradeDoes) {
  Simulation in_trade = game_of("blind-exp3", {}, 5000, {}, "hard");
  Simulation in_apples = game_of("blind-exp3", {}, 5000);
  in_apples.problem = "apple";
  const double regret = played(in_apples).regret.mean;
  EXPECT_GT(regret, 0);
  EXPECT_LT(regret, played(in_trade).regret.mean);

  in_apples.learner = "fixed";
  in_apples.settings = {{"spikes", "2"}, {"k", "0"}};
  in_apples.parameters = {{"price", "3/8"}, {"buyer_price", "3/4"}};
  EXPECT_NEAR(played(in_apples).regret.mean / 5000, 0.0558311781836901757, 1e-12);
}

TEST(SlowGame, ABillionRoundsStayFinite) {
  Simulation request =
      game_of("blind-exp3", {"uniform"}, 1'000'000'000, {{"eta", "50"}, {"K", "4"}, {"gamma", "1/100"}});
  request.runs = 1;
  const double regret = played(request, Method::Rounds).regret.mean;
  EXPECT_NEAR(regret / played(request, Method::Jump).regret.mean, 1, 0.02);
}

}  // namespace
}  // namespace regret::trade
