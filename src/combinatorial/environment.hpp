// The environment of Sections 3.1 to 3.3: a hidden best action x*, drawn uniformly, and the losses
// 1/2 - eps x*(i) + Z(i), with Gaussian Z.
#pragma once

#include "regretcheck/combinatorial/sets/action_set.hpp"

namespace regret::combinatorial {

enum class Noise {
  Correlated,   ///< the paper's: one Z for all coordinates
  Independent,  ///< the earlier construction: one for each
};

/// The law of the losses given x*. Learners may know it.
struct LossLaw {
  double sigma = 0;
  double eps = 0;
  Noise noise = Noise::Correlated;
  bool clipped = true;  ///< to [0, 1]

  /// Of the sum of `terms` unclipped losses: terms^2 sigma^2, or terms sigma^2.
  double variance(int terms) const;
  /// How much less a coordinate of x* loses than another, in expectation: eps, unless clipping eats into it.
  double gap() const;
};

class Environment {
 public:
  /// Draws x*.
  Environment(const ActionSet& set, const LossLaw& law, Random& random);

  const Action& best() const { return best_; }
  /// The coordinates at which the action loses `law.gap()` more than x* does.
  int misses(const Action& action) const;
  /// One round's d losses.
  std::vector<double> draw_losses(Random& random) const;
  /// What an action with so many `misses` observes. It has the law of a sum of `draw_losses`, at less cost.
  double draw_observation(int misses, Random& random) const;

 private:
  double loss(bool best, double normal) const;

  Shape shape_;
  LossLaw law_;
  double deviation_;  ///< of an unclipped observation
  Action best_;
  std::vector<std::uint8_t> missed_;  ///< by coordinate
};

}  // namespace regret::combinatorial
