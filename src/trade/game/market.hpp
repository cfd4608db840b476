// An instance made ready for play: its sampler, and its exact expected gains, rounded, at the prices a learner may
// post.
#pragma once

#include "regretcheck/trade/curve.hpp"
#include "regretcheck/trade/game/learner.hpp"
#include "regretcheck/trade/game/sampler.hpp"

namespace regret::trade {

/// The curve at each price of the grid, with ties decided exactly.
std::vector<double> tabulate(const std::vector<Arc>& curve, Grid grid);

class Market {
 public:
  /// Regret is counted from `benchmark`, a round. `gains` is the instance's curve on the learner's grid, or empty.
  Market(const Instance& instance, const Tuned& learner, double benchmark, std::vector<double> gains);

  const Sampler& sampler() const { return *sampler_; }
  double benchmark() const { return benchmark_; }
  const std::vector<double>& gains() const { return gains_; }

  /// The expected gain of these prices if it is known, and otherwise null.
  const double* expected_gain(const PostedPrices& prices) const {
    if (prices.grid().size == gains_.size() && prices.grid().size > 0) return &gains_[prices.index()];
    if (fixed_ && prices.seller() == fixed_->seller() && prices.buyer() == fixed_->buyer()) return &fixed_gain_;
    return nullptr;
  }

 private:
  std::shared_ptr<const Sampler> sampler_;
  double benchmark_;
  std::vector<double> gains_;
  std::optional<PostedPrices> fixed_;
  double fixed_gain_ = 0;
};

}  // namespace regret::trade
