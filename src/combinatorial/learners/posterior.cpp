// Posterior sampling: each action is played with the probability that it is x*.
#include <numeric>

#include "regretcheck/combinatorial/belief.hpp"

namespace regret::combinatorial {
namespace {

void sample_posterior(const Belief& belief, Random& random, Action& action) {
  const std::span<const double> weights = belief.weights();
  action = belief.candidates()[pick(weights, std::reduce(weights.begin(), weights.end()), random.uniform())];
}

}  // namespace

LearnerKind posterior_learner() {
  return {"posterior", {}, [](const Game& game, const Quantities&) { return tune_bayesian(game, sample_posterior); }};
}

}  // namespace regret::combinatorial
