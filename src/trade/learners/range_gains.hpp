// The gains of every grid price under full feedback. A round adds b - s to the prices from s to b, which is two changes
// to the differences between neighbouring prices.
#pragma once

#include <span>
#include <vector>

#include "regretcheck/trade/game/protocol.hpp"

namespace regret::trade {

class PriceDifferences {
 public:
  /// Of about sqrt(K) neighbouring prices: the gains of the ranges that start there, and of those that end there.
  struct Block {
    double starting = 0, ending = 0;
  };

  explicit PriceDifferences(Grid grid);

  void add(std::span<const Valuations> rounds);
  /// Adds each price's gain to its total, and starts again from 0.
  void move_to(std::vector<double>& totals);

  const std::vector<Block>& blocks() const { return blocks_; }
  std::size_t block_of(std::size_t index) const { return index >> shift_; }
  /// What this price has gained more than the last price before its block.
  double rise_in_block(std::size_t index) const;

 private:
  Grid grid_;
  int shift_;
  std::vector<double> differences_;
  std::vector<Block> blocks_;
};

/// The `Recent` of `ExponentialWeights`. Rounds wait in a short queue. Each time it is emptied, a pass over the blocks
/// bounds every price's gain from both sides, so closely that few draws need the gain itself.
class RangeGains {
 public:
  explicit RangeGains(Grid grid);

  void add(const Valuations& values) {
    queue_[queued_] = values;
    queued_gain_ += values.surplus();
    if (++queued_ == queue_.size()) settle();
  }

  double lag_bound(std::size_t index) const { return lags_[settled_.block_of(index)].most + queued_gain_; }
  double lag(std::size_t index) const;
  std::size_t lag_cost() const { return 4 + queue_.size() / 16; }
  void move_to(std::vector<double>& totals);

 private:
  /// Of a block, in the settled rounds: the lag of the last price before it, and a bound on its own prices' lags.
  struct Lags {
    double before = 0, most = 0;
  };

  void settle();

  Grid grid_;
  PriceDifferences settled_;
  std::vector<Lags> lags_;
  std::vector<Valuations> queue_;
  std::size_t queued_ = 0;
  double queued_gain_ = 0;  ///< of a price that made every trade in the queue
};

}  // namespace regret::trade
