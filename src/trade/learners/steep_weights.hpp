// The law of `ExponentialWeights`, for rates so high that a few rounds change it, and a stale copy would not last. A
// draw and an update take O(log K) at any rate.
#pragma once

#include "regretcheck/sim/random.hpp"
#include "regretcheck/trade/learners/price_tree.hpp"

namespace regret::trade {

/// On a grid no larger than this, renewing a stale copy is as quick.
inline constexpr std::size_t kSmallGrid = 64;

class SteepWeights {
 public:
  /// For a positive rate.
  SteepWeights(Grid grid, double rate);

  /// What each price gains from these valuations.
  void add(const Valuations& values);
  /// A gain of 1 for this price.
  void add(std::size_t index);

  /// `u` is uniform on [0, 1).
  std::size_t draw(Random&, double u) const;
  std::vector<double> probabilities() const;

 private:
  struct Rule {
    struct Node {
      double sum, top;    ///< `top` is the greatest prefix sum
      double mass;        ///< the sum of exp(rate * (prefix - top)), which is at least 1
      double left_share;  ///< of the mass
    };

    double rate;

    static Node leaf(double sum) { return {sum, sum, 1, 1}; }
    Node join(const Node& left, const Node& right) const;
  };

  Grid grid_;
  double rate_;
  PriceTree<Rule> tree_;
};

}  // namespace regret::trade
