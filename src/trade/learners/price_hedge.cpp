// Price-Hedge (Section 2.2): Hedge on the grid, under full feedback.
#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/learners/exponential_weights.hpp"
#include "regretcheck/trade/learners/jump.hpp"
#include "regretcheck/trade/learners/range_gains.hpp"
#include "regretcheck/trade/learners/steep_weights.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

template <class Weights>
class PriceHedge final : public LearnerOf<FullFeedback> {
 public:
  PriceHedge(Grid grid, double learning_rate) : grid_(grid), weights_(grid, learning_rate) {}

  PostedPrices post(Random& random) override { return {grid_, weights_.draw(random, random.uniform())}; }
  void observe(const FullFeedback& feedback) override { weights_.add(feedback.values); }
  ActionLaw law() const override { return law_on_grid(weights_.probabilities()); }

 private:
  Grid grid_;
  Weights weights_;
};

double jump_price_hedge(Grid grid, double learning_rate, const Market& market, Run& run) {
  PriceDifferences differences(grid);
  std::vector<Valuations> buffer(std::min<std::int64_t>(run.horizon(), 1024));
  const auto carry = [&](std::vector<double>& totals, std::int64_t rounds) {
    for (; rounds > 0; rounds -= std::ssize(buffer)) {
      const std::span batch(buffer.data(), std::min(rounds, std::ssize(buffer)));
      market.sampler().fill(batch, run.random());
      differences.add(batch);
      run.advance(std::ssize(batch));
    }
    differences.move_to(totals);
  };
  const std::int64_t strata =
      std::clamp<std::int64_t>(run.horizon() / 8 / static_cast<std::int64_t>(grid.size), 16, 256);
  return regret_of_weights(market, run, learning_rate, strata, carry);
}

Tuned tune_price_hedge(const Quantities& values) {
  const Grid grid = read_grid(values);
  const double learning_rate = values.real("eta", 0, kMaxLearningRate);
  // A stale copy has to last about sqrt(K) rounds.
  const bool steep = grid.size > kSmallGrid && learning_rate * std::sqrt(grid.size) > 3;
  Tuned tuned = steep ? tuned_on_grid<PriceHedge<SteepWeights>>(grid, learning_rate)
                      : tuned_on_grid<PriceHedge<ExponentialWeights<RangeGains>>>(grid, learning_rate);
  tuned.parameters["eta"] = learning_rate;
  tuned.jump = std::bind_front(jump_price_hedge, grid, learning_rate);
  tuned.jump_is_faster = values.holds("T > 16*K");
  tuned.jump_draws_every_round = true;
  return tuned;
}

}  // namespace

LearnerKind price_hedge_kind() {
  // The condition says that Hedge's own bound gives the theorem's. The printed eta = 1/sqrt(T) meets it up to K = 42.
  return {"price-hedge",
          FeedbackModel::Full,
          {{"K", "floor(sqrt(T))"}, {"eta", "sqrt(ln(K)/T)"}},
          tune_price_hedge,
          Guarantee{"Theorem 1", "K >= 2 and eta > 0 and ln(K)/eta + eta*T/8 <= 2*sqrt(T*ln(K))", "2*sqrt(T*ln(K))"}};
}

}  // namespace regret::trade
