#include "regretcheck/combinatorial/belief.hpp"

#include <algorithm>
#include <limits>

#include "regretcheck/combinatorial/numeric/dense.hpp"

namespace regret::combinatorial {
namespace {

class Bayesian final : public Learner {
 public:
  Bayesian(const Game& game, Rule rule) : belief_(game), rule_(rule) {}

  void act(Random& random, Action& action) override { rule_(belief_, random, action); }
  void observe(const Action& action, double loss) override { belief_.observe(action, loss); }
  const Belief& belief() const { return belief_; }

 private:
  Belief belief_;
  Rule rule_;
};

}  // namespace

Belief::Belief(const Game& game)
    : candidates_(std::make_shared<const std::vector<Action>>(enumerate(*game.set))),
      terms_(game.set->shape().lossy_size),
      eps_(game.law.eps),
      variance_(game.law.variance(terms_)),
      log_weights_(padded(static_cast<int>(candidates_->size()))),
      weights_(log_weights_.size(), 1),
      played_(game.set->shape().dimension) {}

void Belief::observe(const Action& action, double loss) {
  const auto lossy = std::span(action).first(terms_);
  for (const int coordinate : lossy) played_[coordinate] = 1;
  const double excess = loss - 0.5 * terms_, scale = -0.5 / variance_;
  double top = -std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < candidates_->size(); ++i) {
    int hits = 0;
    for (const int coordinate : (*candidates_)[i]) hits += played_[coordinate];
    const double noise = excess + eps_ * hits;
    top = std::max(top, log_weights_[i] += scale * noise * noise);
  }
  for (const int coordinate : lossy) played_[coordinate] = 0;
  for (std::size_t i = 0; i < candidates_->size(); ++i) log_weights_[i] -= top;
  weights_ = log_weights_;
  exponentiate(weights_);
}

Tuned tune_bayesian(const Game& game, Rule rule) {
  const auto fresh = std::make_shared<const Bayesian>(game, rule);
  Tuned tuned{[fresh] { return std::make_unique<Bayesian>(*fresh); },
              (10.0 + game.set->shape().size) * fresh->belief().candidates().size()};
  if (game.law.clipped && 0.5 - game.law.eps < 6 * game.law.sigma) {
    tuned.result.notes.emplace_back("the posterior is that of unclipped losses, and these are sometimes clipped");
  }
  return tuned;
}

}  // namespace regret::combinatorial
