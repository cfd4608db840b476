// The Bayes rule: play the action that is most likely to be x*. With two arms no learner does better.
#include <algorithm>

#include "regretcheck/combinatorial/belief.hpp"

namespace regret::combinatorial {
namespace {

void play_likeliest(const Belief& belief, Random&, Action& action) {
  const std::span<const double> weights = belief.weights();
  action = belief.candidates()[std::ranges::find(weights, 1.0) - weights.begin()];
}

}  // namespace

LearnerKind bayes_learner() {
  return {"bayes", {}, [](const Game& game, const Quantities&) { return tune_bayesian(game, play_likeliest); }};
}

}  // namespace regret::combinatorial
