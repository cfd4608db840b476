// Price-Hedge (Section 2.2): Hedge on the grid, under full feedback. A round adds b - s to the prices from s to b,
// which is two changes to the differences between neighbouring prices.
#include <numeric>

#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/learners/exponential_weights.hpp"
#include "regretcheck/trade/learners/jump.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

/// Gains over ranges of prices: the differences, the sums of each 64 of them, the sums of each 64 of those, and so on.
class RangeGains {
 public:
  explicit RangeGains(std::size_t size) {
    for (; size > 0; size >>= kShift) levels_.emplace_back(size + 1);
  }

  void add(const Trading& range) {
    bound_ += range.gain;
    std::size_t first = range.first;
    std::size_t end = range.end;
    for (std::vector<double>& level : levels_) {
      level[first] += range.gain;
      level[end] -= range.gain;
      first >>= kShift;
      end >>= kShift;
    }
  }

  double lag_bound(std::size_t) const { return bound_; }
  double lag(std::size_t index) const {
    double lag = bound_;
    std::size_t end = index + 1;
    for (const std::vector<double>& level : levels_) {
      lag -= std::reduce(&level[end >> kShift << kShift], &level[end]);
      end >>= kShift;
    }
    return lag;
  }

  void add_to(std::vector<double>& totals) const { add_differences(levels_.front(), totals); }
  void clear() {
    for (std::vector<double>& level : levels_) std::fill(level.begin(), level.end(), 0);
    bound_ = 0;
  }

  static void add_differences(const std::vector<double>& differences, std::vector<double>& totals) {
    double gain = 0;
    for (std::size_t i = 0; i < totals.size(); ++i) {
      gain += differences[i];
      totals[i] += gain;
    }
  }

 private:
  static constexpr int kShift = 6;

  std::vector<std::vector<double>> levels_;
  double bound_ = 0;  ///< the gain of a price that made every trade
};

class PriceHedge final : public LearnerOf<FullFeedback> {
 public:
  PriceHedge(Grid grid, double learning_rate) : grid_(grid), weights_(grid.size, learning_rate) {}

  PostedPrices post(Random& random) override { return {grid_, weights_.draw(random)}; }
  void observe(const FullFeedback& feedback) override { weights_.recent().add(grid_.trading(feedback.values)); }
  ActionLaw law() const override { return law_on_grid(weights_.probabilities()); }

 private:
  Grid grid_;
  ExponentialWeights<RangeGains> weights_;
};

double jump_price_hedge(Grid grid, double learning_rate, const Market& market, Run& run) {
  std::vector<double> differences(grid.size + 1);
  std::vector<Valuations> buffer(std::min<std::int64_t>(run.horizon(), 1024));
  const auto carry = [&](std::vector<double>& totals, std::int64_t rounds) {
    std::fill(differences.begin(), differences.end(), 0);
    for (; rounds > 0; rounds -= std::ssize(buffer)) {
      const std::span batch(buffer.data(), std::min(rounds, std::ssize(buffer)));
      market.sampler().fill(batch, run.random());
      for (const Valuations& values : batch) {
        const Trading range = grid.trading(values);
        differences[range.first] += range.gain;
        differences[range.end] -= range.gain;
      }
      run.advance(std::ssize(batch));
    }
    RangeGains::add_differences(differences, totals);
  };
  const std::int64_t strata =
      std::clamp<std::int64_t>(run.horizon() / 8 / static_cast<std::int64_t>(grid.size), 16, 256);
  return regret_of_weights(market, run, learning_rate, strata, carry);
}

Tuned tune_price_hedge(const Quantities& values) {
  const Grid grid = read_grid(values);
  const double learning_rate = values.real("eta", 0, kMaxLearningRate);
  Tuned tuned = tuned_as<PriceHedge>(grid, learning_rate);
  tuned.parameters = {{"K", grid.size}, {"eta", learning_rate}};
  tuned.grid = grid;
  tuned.jump = std::bind_front(jump_price_hedge, grid, learning_rate);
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
