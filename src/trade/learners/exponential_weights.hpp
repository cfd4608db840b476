// Draws a grid price with probability proportional to exp(rate * its total gain), without touching every weight.
//
// A draw comes from a stale copy of the weights and is accepted with probability exp(-rate * lag), where a price's lag
// is how far its gain since the copy falls short of a bound common to all. That is exactly the current law. The copy is
// renewed once the slow draws have cost about what renewing does, so no choice of rate can stall it.
#pragma once

#include <cmath>

#include "regretcheck/sim/alias.hpp"
#include "regretcheck/trade/game/protocol.hpp"

namespace regret::trade {

/// Moves `totals` so that the greatest is 0, and sets `weights` to the law proportional to exp(rate * total). Nothing
/// overflows, and there is no floor: a weight that underflows comes back when its total does.
void softmax(std::vector<double>& totals, double rate, std::vector<double>& weights);

/// `Recent` holds the gains since the copy. It has `lag(i)`, a cheaper `lag_bound(i)`, `move_to(totals)`, and
/// `lag_cost()`, the number of prices that could be renewed in the time of one `lag`.
template <class Recent>
class ExponentialWeights {
 public:
  ExponentialWeights(Grid grid, double rate) : rate_(rate), recent_(grid), totals_(grid.size) { renew(); }

  void add(const auto& gains) { recent_.add(gains); }

  /// `u` is uniform on [0, 1), and independent of `random`.
  std::size_t draw(Random& random, double u) {
    for (;; u = random.uniform()) {
      const std::size_t index = stale_.draw(random);
      if (u >= rate_ * recent_.lag_bound(index)) [[likely]]
        return index;  // 1 - x <= exp(-x)
      if (accepts(index, u)) return index;
    }
  }

  std::vector<double> probabilities() const {
    std::vector<double> totals = totals_;
    std::vector<double> weights;
    Recent(recent_).move_to(totals);
    softmax(totals, rate_, weights);
    return weights;
  }

 private:
  static constexpr std::size_t kOverhead = 8;  ///< of renewing, in prices

  [[gnu::noinline]] bool accepts(std::size_t index, double u) {
    const double x = rate_ * recent_.lag(index);
    const bool accepted = u >= x || (u >= x - x * x / 2 && u >= -std::expm1(-x));
    slow_work_ += recent_.lag_cost();
    if (slow_work_ > totals_.size() + kOverhead) renew();
    return accepted;
  }

  [[gnu::noinline]] void renew() {
    recent_.move_to(totals_);
    softmax(totals_, rate_, weights_);
    stale_.assign(weights_);
    slow_work_ = 0;
  }

  double rate_;
  Recent recent_;
  std::vector<double> totals_, weights_;
  AliasTable stale_;
  std::size_t slow_work_ = 0;
};

}  // namespace regret::trade
