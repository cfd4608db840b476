// A learner under bandit feedback: all that it learns of a round is the summed loss of its own action.
#pragma once

#include "regretcheck/combinatorial/sets/action_set.hpp"

namespace regret::combinatorial {

class Learner {
 public:
  virtual ~Learner() = default;

  virtual void act(Random& random, Action& action) = 0;
  virtual void observe(const Action& action, double loss) = 0;
};

}  // namespace regret::combinatorial
