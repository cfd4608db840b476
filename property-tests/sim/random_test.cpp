// Each statistical test is seeded, and would fail a right sampler with probability 1e-6.
#include "regretcheck/sim/random.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <set>

#include "regretcheck/sim/alias.hpp"
#include "regretcheck/sim/statistics.hpp"

namespace regret {
namespace {

constexpr double kRandomError = 1e-6;

template <class Draw>
double fit_of(const std::vector<double>& law, int samples, Draw draw) {
  std::vector<std::int64_t> counts(law.size());
  for (int sample = 0; sample < samples; ++sample) ++counts.at(draw());
  return goodness_of_fit(counts, law);
}

/// Against the normal law, in 40 bins of equal probability.
template <class Draw>
double normal_fit_of(int samples, Draw draw) {
  return fit_of(std::vector(40, 1.0 / 40), samples,
                [&] { return std::min(39, static_cast<int>(20 * std::erfc(draw() / std::sqrt(2)))); });
}

TEST(Random, DrawsDoNotDependOnTheStandardLibrary) {
  // From the standard's description of seed_seq and the published xoshiro256++, worked through in Python.
  Random random(7, 3);
  EXPECT_EQ(random.bits(), 12137540092567737342U);
  EXPECT_EQ(random.bits(), 5632770181142267133U);
}

TEST(Random, NeighbouringSeedsAndRunsAreUnrelated) {
  std::set<std::uint64_t> firsts;
  for (int i = 0; i < 10'000; ++i) firsts.insert(Random(i / 100, i % 100).bits());
  EXPECT_EQ(firsts.size(), 10'000);
  int run = 0;
  const auto pair = [&](int step) {
    run += 2;
    return Random(1, run).below(8) * 8 + Random(1, run + step).below(8);
  };
  EXPECT_GT(fit_of(std::vector(64, 1.0 / 64), 20'000, [&] { return pair(1); }), kRandomError);
  EXPECT_LT(fit_of(std::vector(64, 1.0 / 64), 20'000, [&] { return pair(0); }), kRandomError);  // a shared stream
}

TEST(Random, BelowIsUniformWhereAPlainProductIsNot) {
  Random random(1);
  EXPECT_GT(fit_of(std::vector(3, 1.0 / 3), 30'000, [&] { return random.below(std::uint64_t{3} << 62) % 3; }),
            kRandomError);
}

TEST(Random, NormalHasItsLaw) {
  Random random(1);
  EXPECT_GT(normal_fit_of(300'000, [&] { return random.normal(); }), kRandomError);
  EXPECT_LT(normal_fit_of(300'000, [&] { return 1.03 * random.normal(); }), kRandomError);
}

TEST(Binomial, MatchesTheMassFunction) {
  const std::vector<std::pair<std::int64_t, double>> cases = {{1, 0.3},
                                                              {20, 0.5},
                                                              {21, 0.49},
                                                              {100, 0.09},
                                                              {300, 0.25},
                                                              {1'000'000, 1e-4},
                                                              {1'000'000'000'000'000, 1e-14},
                                                              {1'000'000'000'000'000'000, 3e-18},
                                                              {1'000'000'000'000'000'000, 5e-17}};
  Random random(1);
  for (const auto& [n, p] : cases) {
    std::vector<double> law = {std::exp(n * std::log1p(-p))};
    for (std::int64_t k = 0; k < std::min<std::int64_t>(n, 400); ++k)
      law.push_back(law.back() * (n - k) / (k + 1) * p / (1 - p));
    const auto fit = [&, n = n](double chance) {
      return fit_of(law, 200'000, [&] { return random.binomial(n, chance); });
    };
    EXPECT_GT(fit(p), kRandomError) << n << " " << p;
    EXPECT_LT(fit(1.03 * p), kRandomError) << n << " " << p;
  }
}

TEST(Binomial, IsRightToTheLastBitAtHugeCounts) {
  constexpr std::int64_t n = 1'000'000'000'000'000'000;
  Random random(1);
  for (const double p : {0.25, 0.875, 0x1p-17}) {
    const auto mean = static_cast<std::int64_t>(n * static_cast<long double>(p));
    EXPECT_GT(normal_fit_of(200'000, [&] { return (random.binomial(n, p) - mean) / std::sqrt(n * p * (1 - p)); }),
              kRandomError)
        << p;
    EXPECT_GT(fit_of(std::vector(64, 1.0 / 64), 20'000, [&] { return random.binomial(n, p) % 64; }), kRandomError) << p;
  }
  EXPECT_EQ(random.binomial(n, 0), 0);
  EXPECT_EQ(random.binomial(n, 1), n);
  EXPECT_EQ(random.binomial(0, 0.5), 0);
}

RC_GTEST_PROP(FiniteLaws, AreExactAndNeverGiveAnOutcomeOfWeightZero, (const std::vector<std::uint8_t>& raw)) {
  std::vector<double> weights = {0};
  for (const std::uint8_t value : raw) weights.push_back(value % 3 == 0 ? 0 : value / 7.0);
  weights.insert(weights.end(), {0.1, 0});
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const AliasTable table(weights);
  RC_ASSERT(weights[table.select(0)] > 0 && weights[table.select(UINT64_MAX)] > 0);
  RC_ASSERT(weights[pick(weights, total, 0)] > 0 && weights[pick(weights, total, 1 - 0x1p-53)] > 0);
  constexpr int kSteps = 1 << 13;
  std::vector<double> shares(weights.size());
  for (std::uint64_t step = 0; step < kSteps; ++step) shares[table.select(step << 51)] += 1.0 / kSteps;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    RC_ASSERT(std::abs(shares[i] - weights[i] / total) <=
              (weights[i] > 0 ? 2.0 / kSteps * (2 + weights.size() * weights[i] / total) : 0));
  }
}

}  // namespace
}  // namespace regret
