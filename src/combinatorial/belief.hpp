// The posterior of x*, for sets small enough to list. It is exact, except that it leaves clipping out of account when
// the noise is independent or eps >= 1.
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
  std::shared_ptr<const std::vector<std::vector<int>>> holders_;  ///< by coordinate: the candidates that have it
  LossLaw law_;
  int terms_;
  std::vector<double> by_hits_;  ///< scratch
  Aligned log_weights_, weights_;
  std::vector<int> hits_;  ///< scratch, by candidate
};

/// A learner that is a `Belief` and a way to choose from it.
using Rule = void (*)(const Belief& belief, Random& random, Action& action);
Tuned tune_bayesian(const Game& game, Rule rule);

}  // namespace regret::combinatorial
