// Samples against the exact integrals. Each comparison would fail a right sampler with probability 1e-6.
#include "regretcheck/trade/game/sampler.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "regretcheck/sim/statistics.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/feedback.hpp"
#include "regretcheck/trade/game/market.hpp"

namespace regret::trade {
namespace {

/// The p-value of draws from `drawn` having the two-bit law of `claimed` at these prices.
double sampler_fit(const Instance& drawn, const Instance& claimed, const Rational& p, const Rational& q,
                   int samples = 100'000) {
  const Sampler sampler(drawn);
  const PostedPrices prices(Value(p).to_double(), Value(q).to_double());
  std::array<std::int64_t, 4> counts{};
  Random random(1);
  for (int sample = 0; sample < samples; ++sample) {
    const TwoBitFeedback bits = TwoBitFeedback::of(prices, sampler.draw(random));
    ++counts[(bits.seller_accepts ? 2 : 0) + (bits.buyer_accepts ? 1 : 0)];
  }
  std::vector<double> law;
  for (const Value& value : feedback_law(claimed, {p, q})) law.push_back(value.to_double());
  return goodness_of_fit(counts, law);
}

Instance from_pieces(const std::string& pieces) {
  return parse_instance("normalize = true\npiece = [" + pieces + "]", "test");
}

TEST(Sampler, DrawsTheDensityOfQ1) {
  const Instance curved =
      from_pieces(R"x({seller = [0, "1/6"], buyer = ["1/3", 0.5], density = "(5 - 6*(b + s))/(b - s)"})x");
  const Instance flat = from_pieces(R"({seller = [0, "1/6"], buyer = ["1/3", 0.5], mass = 1})");
  EXPECT_GT(sampler_fit(curved, curved, Rational(1, 11), Rational(2, 5), 400'000), 1e-6);
  EXPECT_LT(sampler_fit(flat, curved, Rational(1, 11), Rational(2, 5)), 1e-6);
}

TEST(Sampler, SeesThePerturbation) {
  const Instance perturbed = load_instance("perturbed", {{"v", "5/12"}, {"eps", "1/13"}});
  EXPECT_GT(sampler_fit(perturbed, perturbed, Rational(5, 12), Rational(3, 4)), 1e-6);
  EXPECT_LT(sampler_fit(load_instance("base"), perturbed, Rational(5, 12), Rational(3, 4)), 1e-6);
}

TEST(Sampler, AgreesOnRandomInstancesWithAtomsSegmentsAndNegativePieces) {
  Random random(5);
  const auto range = [&] {
    const std::uint64_t from = random.below(7);
    return fmt::format(R"(["{}/7", "{}/7"])", from, from + 1 + random.below(7 - from));
  };
  for (int trial = 0; trial < 8; ++trial) {
    const std::string atom = fmt::format(R"(seller = "{}/7", buyer = "{}/7")", random.below(4), 3 + random.below(5));
    const Instance instance = from_pieces(fmt::format(
        R"({{seller = [0, 1], buyer = [0, 1], density = "2 + s*b"}}, {{seller = {}, buyer = {}, density = "-2*b"}},
           {{seller = {}, buyer = {}, density = 3}}, {{seller = "2/7", buyer = {}, mass = 0.5}},
           {{{}, mass = 1}}, {{{}, mass = -0.75}})",
        range(), range(), range(), range(), range(), atom, atom));
    const Rational p(1 + random.below(3), 7);
    EXPECT_GT(sampler_fit(instance, instance, p, p + Rational(random.below(4), 7), 50'000), 1e-6) << trial;
  }
}

TEST(Sampler, RefusesPiecesThatNearlyCancel) {
  EXPECT_THROW(
      Sampler(from_pieces("{seller = 0, buyer = 1, mass = 1000001}, {seller = 0, buyer = 1, mass = -1000000}")),
      TooLarge);
}

TEST(GridGains, AreTheExactValuesWithTies) {
  for (const Instance& instance :
       {load_instance("perturbed"), from_pieces("{seller = 0.07, buyer = 0.28, mass = 1}")}) {
    const std::vector<double> gains = tabulate(gft_curve(instance), Grid{100});
    ASSERT_EQ(gains.size(), 100);
    for (const int i : {1, 6, 7, 28, 29, 40, 50, 75, 100}) {
      EXPECT_DOUBLE_EQ(gains[i - 1], expected_gft(instance, Prices::single(Rational(i, 100))).to_double()) << i;
    }
  }
}

}  // namespace
}  // namespace regret::trade
