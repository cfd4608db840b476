// Each learner against its definition, round by round. Statistical tests fail a right learner with probability 1e-6.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "regretcheck/sim/statistics.hpp"
#include "regretcheck/trade/checks/pseudocode.hpp"
#include "regretcheck/trade/learners/estimator.hpp"
#include "regretcheck/trade/learners/exponential_weights.hpp"
#include "regretcheck/trade/learners/range_gains.hpp"
#include "regretcheck/trade/learners/steep_weights.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

/// Half of them on the grid, so that ties are common.
Valuations tying_valuations(Random& random, Grid grid) {
  const auto one = [&] { return random.bernoulli(0.5) ? grid.price(random.below(grid.size)) : random.uniform(); };
  return {one(), one()};
}

std::unique_ptr<Learner> learner_with(const std::string& name, const Assignments& parameters,
                                      std::int64_t horizon = 1000) {
  return tune_learner(name, horizon, parameters).make();
}

TEST(Protocol, GainCountsTiesAndPricesBalanceTheBudget) {
  EXPECT_EQ(gain_from_trade({0.25, 0.5}, {0.125, 1}), 0.625);
  EXPECT_EQ(gain_from_trade({0.25, 0.5}, {0.25, 0.75}), 0.25);
  EXPECT_EQ(gain_from_trade({0.25, 0.5}, {0.375, 1}), 0);
  EXPECT_TRUE(trades(PostedPrices(0.5), {0.5, 0.5}));
  EXPECT_THROW(PostedPrices(0.6, 0.5), InputError);
  EXPECT_THROW(PostedPrices(NAN, 0.5), InputError);
  EXPECT_THROW(PostedPrices(Grid{4}, 4), InputError);
}

TEST(Protocol, TheGridCountsTiesAsComparisonsDo) {
  for (std::size_t size = 1; size < 300; ++size) {
    const Grid grid{size};
    ASSERT_EQ(grid.count_below(0) + grid.count_up_to(0), 0);
    for (std::size_t i = 0; i < size; ++i) {
      ASSERT_EQ(grid.count_below(grid.price(i)), i);
      ASSERT_EQ(grid.count_up_to(grid.price(i)), i + 1);
      ASSERT_EQ(grid.count_up_to(std::nextafter(grid.price(i), 0)), i);
      ASSERT_EQ(grid.count_below(std::nextafter(grid.price(i), 2)), i + 1);
    }
  }
}

TEST(Estimator, IsUnbiased) {
  Random random(1);
  for (const Valuations values : {Valuations{0.1, 0.7}, {0.4, 0.4}, {0.4, 1}, {0.5, 0.9}}) {
    Moments estimate;
    for (int i = 0; i < 50'000; ++i) estimate.add(trades(estimation_prices(0.4, random), values) ? 1 : 0);
    EXPECT_NEAR(estimate.mean(), gain_from_trade(PostedPrices(0.4), values), hoeffding_radius(50'000, 1, 1e-6));
  }
}

/// Draws again and again at one history: through stale weights and their renewals, and for the last two from a tree.
TEST(PriceHedge, DrawsFromThePseudocodesLaw) {
  for (const auto& [size, eta] :
       {std::pair<std::size_t, double>(3, 0.5), {64, 0.5}, {200, 0.2}, {128, 0.5}, {200, 4}}) {
    const Tuned tuned = tune_learner("price-hedge", 10, {{"K", std::to_string(size)}, {"eta", std::to_string(eta)}});
    Random random(size);
    std::vector<Valuations> history(8);
    PseudocodeWeights weights(size, eta);
    PseudocodeWeights mistuned(size, eta + 0.25 + eta / 4);
    for (Valuations& values : history) {
      values = tying_valuations(random, tuned.grid);
      if (values.seller > values.buyer) std::swap(values.seller, values.buyer);
      weights.update(weights.gains(values.seller, values.buyer));
      mistuned.update(weights.gains(values.seller, values.buyer));
    }
    std::vector<std::int64_t> counts(size);
    for (int episode = 0; episode < 4000; ++episode) {
      const std::unique_ptr<Learner> learner = tuned.make();
      for (const Valuations& values : history) learner->receive(FullFeedback{values});
      for (int draw = 0; draw < 10; ++draw) ++counts[learner->post(random).index()];
    }
    EXPECT_GT(goodness_of_fit(counts, weights.pi()), 1e-6) << size;
    EXPECT_LT(goodness_of_fit(counts, mistuned.pi()), 1e-6) << size;
  }
}

/// Draws are exact if lags differ as gains do, are never negative, and never exceed their bounds.
RC_GTEST_PROP(RangeGains, LagsAreTheShortfallsAndWithinTheirBounds, (std::uint64_t seed)) {
  const Grid grid{*rc::gen::inRange<std::size_t>(1, 100)};
  RangeGains recent(grid);
  std::vector<double> gains(grid.size);
  Random random(seed);
  for (std::uint64_t rounds = random.below(300); rounds > 0; --rounds) {
    const Valuations values = tying_valuations(random, grid);
    recent.add(values);
    for (std::size_t i = 0; i < grid.size; ++i) gains[i] += gain_from_trade({grid, i}, values);
  }
  for (std::size_t i = 0; i < grid.size; ++i) {
    RC_ASSERT(std::abs(recent.lag(i) + gains[i] - recent.lag(0) - gains[0]) < 1e-10);
    RC_ASSERT(recent.lag(i) > -1e-10 && recent.lag(i) < recent.lag_bound(i) + 1e-10);
  }
  std::vector<double> moved(grid.size);
  recent.move_to(moved);
  RC_ASSERT(std::ranges::equal(moved, gains, [](double x, double y) { return std::abs(x - y) < 1e-10; }));
}

RC_GTEST_PROP(Learners, StateThePseudocodesLawInEveryRound, (bool blind, std::uint64_t seed)) {
  const Grid grid{*rc::gen::inRange<std::size_t>(1, blind ? 8 : 200)};
  Assignments parameters = {{"K", std::to_string(grid.size)}, {"eta", "1/4"}};
  if (blind) parameters["gamma"] = "3/4";
  const std::unique_ptr<Learner> learner = learner_with(blind ? "blind-exp3" : "price-hedge", parameters);
  PseudocodeWeights weights(grid.size, 0.25);
  Random random(seed);
  for (int round = 0; round < 30; ++round) {
    const PostedPrices prices = learner->post(random);
    const Valuations values = tying_valuations(random, grid);
    learner->receive(reveal(learner->model(), prices, values));
    weights.update(blind ? weights.estimates(0.75, prices.seller(), prices.buyer(), trades(prices, values))
                         : weights.gains(values.seller, values.buyer));
    const std::vector<double> stated = grid_probabilities(learner->law(), grid);
    RC_ASSERT(
        std::ranges::equal(stated, weights.pi(), [](double x, double y) { return std::abs(x - y) <= 1e-11 * y; }));
  }
}

TEST(PriceHedge, HasNoFloorAndDoesNotOverflow) {
  const std::unique_ptr<Learner> learner = learner_with("price-hedge", {{"K", "4"}, {"eta", "50"}});
  Random random(1);
  const auto feed = [&](int rounds, Valuations values) {
    for (int round = 0; round < rounds; ++round) {
      learner->post(random);
      learner->receive(FullFeedback{values});
    }
    return grid_probabilities(learner->law(), Grid{4});
  };
  EXPECT_THAT(feed(10'000, {0, 0.25}), ::testing::ElementsAre(1, 0, 0, 0));
  EXPECT_THAT(feed(10'000, {0.75, 1}), ::testing::Pointwise(::testing::DoubleEq(), {1.0 / 3, 0.0, 1.0 / 3, 1.0 / 3}));
  feed(10, {0.75, 1});
  EXPECT_GE(learner->post(random).seller(), 0.75);
}

/// An even spread of draws gives each price its share, to within one draw, whatever the rate.
RC_GTEST_PROP(SteepWeights, DivideTheUnitIntervalAsTheLawDoes, (std::uint64_t seed)) {
  constexpr int kDraws = 2000;
  const Grid grid{*rc::gen::inRange<std::size_t>(1, 70)};
  const double rate = *rc::gen::element(0.1, 3.0, 1e3, kMaxLearningRate);
  SteepWeights weights(grid, rate);
  std::vector<double> totals(grid.size), law;
  Random random(seed);
  for (int round = 0; round < 20; ++round) {
    const Valuations values{random.below(17) / 16.0, random.below(17) / 16.0};  // so that the totals are exact
    const std::size_t single = random.below(grid.size);
    weights.add(values);
    weights.add(single);
    for (std::size_t i = 0; i < grid.size; ++i) totals[i] += gain_from_trade({grid, i}, values) + (i == single ? 1 : 0);
  }
  softmax(totals, rate, law);
  RC_ASSERT(weights.probabilities() == law);
  std::vector<int> counts(grid.size);
  for (int draw = 0; draw < kDraws; ++draw) ++counts.at(weights.draw(random, (draw + 0.5) / kDraws));
  for (std::size_t i = 0; i < grid.size; ++i) RC_ASSERT(std::abs(counts[i] - kDraws * law[i]) < 1.001);
  for (const double u : {0.0, std::nextafter(1.0, 0)}) RC_ASSERT(law.at(weights.draw(random, u)) > 0);
}

TEST(BlindExp3, FollowsThePseudocodeOnALargeGridAtAHighRate) {
  const std::unique_ptr<Learner> learner =
      learner_with("blind-exp3", {{"K", "100"}, {"eta", "0.01"}, {"gamma", "1/2"}});
  PseudocodeWeights weights(100, 0.01);
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const PostedPrices prices = learner->post(random);
    const OneBitFeedback feedback = OneBitFeedback::of(prices, {0.203, 0.807});
    learner->receive(feedback);
    weights.update(weights.estimates(0.5, prices.seller(), prices.buyer(), feedback.trade));
  }
  std::vector<std::int64_t> counts(100);
  for (int draw = 0; draw < 40'000; ++draw) {
    if (const PostedPrices prices = learner->post(random); prices.grid().size > 0) ++counts[prices.index()];
  }
  EXPECT_GT(goodness_of_fit(counts, weights.pi()), 1e-6);
  EXPECT_LT(goodness_of_fit(counts, std::vector(100, 0.01)), 1e-6);
}

TEST(BlindExp3, ExploresEveryPriceEquallyAndAsItsLawSays) {
  const std::unique_ptr<Learner> learner = learner_with("blind-exp3", {{"K", "5"}, {"eta", "0.002"}, {"gamma", "0.3"}});
  Random random(1);
  for (int round = 0; round < 1000; ++round) learner->receive(OneBitFeedback::of(learner->post(random), {0.3, 0.7}));
  const ActionLaw law = learner->law();
  std::vector<double> chances;
  for (const LawPart& part : law) chances.push_back(part.probability);
  for (std::size_t i = 0; i < 5; ++i) EXPECT_DOUBLE_EQ(chances[5 + 2 * i] + chances[6 + 2 * i], 0.3 / 5);
  std::vector<std::int64_t> counts(law.size());
  for (int draw = 0; draw < 50'000; ++draw) {
    const PostedPrices prices = learner->post(random);
    ++counts.at(std::ranges::find_if(law,
                                     [&](const LawPart& part) {
                                       return part.from.seller() <= prices.seller() &&
                                              prices.seller() <= part.to.seller() &&
                                              part.from.buyer() <= prices.buyer() && prices.buyer() <= part.to.buyer();
                                     }) -
                law.begin());
  }
  EXPECT_GT(goodness_of_fit(counts, chances), 1e-6);
}

RC_GTEST_PROP(FollowTheLeader, PostsTheLowestBestPrice, (std::uint64_t seed)) {
  const Grid grid{*rc::gen::inRange<std::size_t>(1, 40)};
  const std::unique_ptr<Learner> learner = learner_with("follow-the-leader", {{"K", std::to_string(grid.size)}});
  std::vector<double> totals(grid.size);
  Random random(seed);
  for (int round = 0; round < 40; ++round) {
    RC_ASSERT(learner->post(random).seller() == grid.price(std::ranges::max_element(totals) - totals.begin()));
    const Valuations values{random.below(17) / 16.0, random.below(17) / 16.0};  // so that the totals are exact
    learner->receive(FullFeedback{values});
    for (std::size_t i = 0; i < grid.size; ++i) {
      if (trades({grid, i}, values)) totals[i] += values.buyer - values.seller;
    }
  }
}

RC_GTEST_PROP(Moss, PostsThePriceOfGreatestIndex, (std::uint64_t seed)) {
  const std::size_t size = *rc::gen::inRange<std::size_t>(1, 12);
  const std::unique_ptr<Learner> learner = learner_with("moss", {{"K", std::to_string(size)}}, 150);
  std::vector<double> totals(size);
  std::vector<double> plays(size);
  std::vector<double> indices(size, HUGE_VAL);
  Random random(seed);
  for (int round = 0; round < 150; ++round) {
    const std::size_t i = std::ranges::max_element(indices) - indices.begin();
    RC_ASSERT(learner->post(random).index() == i);
    const double gain = random.bernoulli(0.5) ? random.uniform() : 0;
    learner->receive(BanditFeedback{gain});
    totals[i] += gain;
    plays[i] += 1;
    indices[i] = totals[i] / plays[i] + std::sqrt(std::max(0.0, std::log(150.0 / size / plays[i])) / plays[i]);
  }
}

TEST(Learners, SeeOnlyTheirModelAndStateAWholeLaw) {
  for (const LearnerKind& kind : learner_kinds()) {
    const std::unique_ptr<Learner> learner = learner_with(kind.name, {});
    EXPECT_EQ(learner->model(), kind.model);
    double total = 0;
    for (const LawPart& part : learner->law()) total += part.probability;
    EXPECT_NEAR(total, 1, 1e-12) << kind.name;
    if (kind.model == FeedbackModel::Full) continue;
    EXPECT_THROW(learner->receive(FullFeedback{}), std::bad_variant_access);
  }
}

}  // namespace
}  // namespace regret::trade
