// The exact posterior of x* under the unclipped environment, for sets small enough to list.
#pragma once

#include "regretcheck/combinatorial/game.hpp"
#include "regretcheck/combinatorial/numeric/lanes.hpp"

namespace regret::combinatorial {

class Belief {
 public:
  /// Uniform. Throws as `enumerate` does.
  explicit Belief(const Game& game);

  const std::vector<Action>& candidates() const { return *candidates_; }
  /// In proportion to the probability of each candidate; the largest is 1.
  std::span<const double> weights() const { return std::span(weights_).first(candidates_->size()); }
  void observe(const Action& action, double loss);

 private:
  std::shared_ptr<const std::vector<Action>> candidates_;
  int terms_;
  double eps_, variance_;
  Aligned log_weights_, weights_;
  std::vector<std::uint8_t> played_;  ///< scratch, by coordinate
};

/// A learner that is a `Belief` and a way to choose from it.
using Rule = void (*)(const Belief& belief, Random& random, Action& action);
Tuned tune_bayesian(const Game& game, Rule rule);

}  // namespace regret::combinatorial
