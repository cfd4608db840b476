// Blind-Exp3 (Section 4). Every estimate that is not 0 is K/gamma, so a price's weight is exp(eta K/gamma) to the power
// of the trades seen while exploring it.
#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/learners/estimator.hpp"
#include "regretcheck/trade/learners/exponential_weights.hpp"
#include "regretcheck/trade/learners/jump.hpp"
#include "regretcheck/trade/learners/steep_weights.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

constexpr std::int64_t kBlindStrata = 128;

class TradeCounts {
 public:
  explicit TradeCounts(Grid grid) : counts_(grid.size) {}

  void add(std::size_t index) { most_ = std::max(most_, ++counts_[index]); }
  double lag(std::size_t index) const { return most_ - counts_[index]; }
  double lag_bound(std::size_t index) const { return lag(index); }
  static std::size_t lag_cost() { return 2; }
  void move_to(std::vector<double>& totals) {
    std::transform(totals.begin(), totals.end(), counts_.begin(), totals.begin(), std::plus());
    std::fill(counts_.begin(), counts_.end(), 0);
    most_ = 0;
  }

 private:
  std::vector<double> counts_;
  double most_ = 0;
};

struct BlindTuning {
  Grid grid;
  double exploration_rate;
  double step;  ///< eta K/gamma
};

template <class Weights>
class BlindExp3 final : public LearnerOf<OneBitFeedback> {
 public:
  explicit BlindExp3(const BlindTuning& tuning)
      : tuning_(tuning), stretch_(1 / (1 - tuning.exploration_rate)), weights_(tuning.grid, tuning.step) {}

  PostedPrices post(Random& random) override {
    const std::optional<std::size_t> index = std::exchange(must_explore_, false) ? std::nullopt : exploit(random);
    exploring_ = !index;
    if (index) return {tuning_.grid, *index};
    explored_ = random.below(tuning_.grid.size);
    return estimation_prices(tuning_.grid.price(explored_), random);
  }

  /// Plays up to `most` rounds as `post` would, in a loop small enough to stay in registers, and stops short of one
  /// that explores. Returns how many it played.
  [[gnu::noinline, gnu::flatten]] std::int64_t coast(Random& stream, const Market& market, std::int64_t most,
                                                     double& loss) {
    if (market.gains().size() != tuning_.grid.size) return 0;
    Random random = stream;
    const double *gains = market.gains().data(), benchmark = market.benchmark();
    double total = loss;
    std::int64_t played = 0;
    for (; played < most; ++played) {
      const std::optional<std::size_t> index = exploit(random);
      if (!index) break;
      total += benchmark - gains[*index];
    }
    must_explore_ = played < most;
    stream = random;
    loss = total;
    return played;
  }

  bool listening() const override { return exploring_; }
  void observe(const OneBitFeedback& feedback) override {
    if (exploring_ && feedback.trade) weights_.add(explored_);
  }

  ActionLaw law() const override {
    ActionLaw law = law_on_grid(weights_.probabilities(), 1 - tuning_.exploration_rate);
    const double each = tuning_.exploration_rate / tuning_.grid.size;
    for (std::size_t index = 0; index < tuning_.grid.size; ++index) {
      const double price = tuning_.grid.price(index);
      law.push_back({each * price, {0.0, price}, PostedPrices(price)});
      law.push_back({each * (1 - price), PostedPrices(price), {price, 1.0}});
    }
    return law;
  }

 private:
  /// The price of a round that exploits, and nothing for one that explores.
  std::optional<std::size_t> exploit(Random& random) {
    const double beyond = random.uniform() - tuning_.exploration_rate;  // still uniform, given its sign
    if (beyond < 0) [[unlikely]]
      return std::nullopt;
    return weights_.draw(random, beyond * stretch_);
  }

  BlindTuning tuning_;
  double stretch_;  ///< 1/(1 - gamma)
  Weights weights_;
  bool exploring_ = false;
  bool must_explore_ = false;  ///< `coast` has tossed the next round's coin
  std::size_t explored_ = 0;
};

/// The regret of one exploring round, which is the same at all times, from a sample of them.
double sampled_exploration_loss(const BlindTuning& tuning, const Market& market, Run& run) {
  const auto samples = static_cast<long>(std::clamp(tuning.exploration_rate * run.horizon(), 16.0, 0x1p17));
  Random& random = run.random();
  double gain = 0;
  for (long sample = 0; sample < samples; ++sample) {
    const PostedPrices prices = estimation_prices(tuning.grid.price(random.below(tuning.grid.size)), random);
    gain += gain_from_trade(prices, market.sampler().draw(random));
  }
  return market.benchmark() - gain / samples;
}

double jump_blind_exp3(const BlindTuning& tuning, const Market& market, Run& run) {
  // By Lemma 2 a round counts for price i with probability gamma/K E[GFT(i)], so the counts are multinomial.
  const auto carry = [&](std::vector<double>& totals, std::int64_t rounds) {
    std::int64_t left = rounds;
    double unspent = 1;
    for (std::size_t i = 0; i < totals.size() && left > 0; ++i) {
      const double chance = tuning.exploration_rate / tuning.grid.size * market.gains()[i];
      const std::int64_t count = run.random().binomial(left, chance < unspent ? chance / unspent : 1);
      totals[i] += count;
      left -= count;
      unspent -= chance;
    }
    run.advance(rounds);
  };
  const double exploiting = regret_of_weights(market, run, tuning.step, kBlindStrata, carry);
  return (1 - tuning.exploration_rate) * exploiting +
         tuning.exploration_rate * run.horizon() * sampled_exploration_loss(tuning, market, run);
}

Tuned tune_blind_exp3(const Quantities& values) {
  const Grid grid = read_grid(values);
  const double learning_rate = values.real("eta", 0, kMaxLearningRate);
  const double exploration_rate = values.real("gamma", 0, 1);
  // Past the limit every weight but the leaders' is 0 either way. With gamma = 0 no step is ever taken.
  const BlindTuning tuning{grid, exploration_rate,
                           std::fmin(learning_rate * grid.size / exploration_rate, kMaxLearningRate)};
  const bool steep = grid.size > kSmallGrid && tuning.step > 1;
  Tuned tuned =
      steep ? tuned_as<BlindExp3<SteepWeights>>(tuning) : tuned_as<BlindExp3<ExponentialWeights<TradeCounts>>>(tuning);
  tuned.parameters = {{"K", grid.size}, {"eta", learning_rate}, {"gamma", exploration_rate}};
  tuned.grid = grid;
  tuned.jump = std::bind_front(jump_blind_exp3, tuning);
  tuned.jump_is_faster = values.integer("T", 1, kMaxHorizon) > 10 * kBlindStrata * static_cast<std::int64_t>(grid.size);
  return tuned;
}

}  // namespace

LearnerKind blind_exp3_kind() {
  return {"blind-exp3",
          FeedbackModel::OneBit,
          {{"K", "floor(T^(1/4))"}, {"eta", "ln(T)^(2/3)/(2*T^(3/4))"}, {"gamma", "ln(T)^(1/3)/T^(1/4)"}},
          tune_blind_exp3,
          Guarantee{"Theorem 4", "0 < gamma < 1 and eta > 0 and 2*eta*K/gamma <= 1",
                    "ln(K)/eta + (gamma + eta*K/gamma)*T"}};
}

}  // namespace regret::trade
