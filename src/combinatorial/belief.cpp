#include "regretcheck/combinatorial/belief.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "regretcheck/combinatorial/numeric/dense.hpp"

namespace regret::combinatorial {
namespace {

/// Otherwise there is no closed form, and the unclipped likelihood stands in.
bool models_clipping(const LossLaw& law) { return law.clipped && law.noise == Noise::Correlated && law.eps < 1; }

double log_tail(double z) {
  return std::log(std::max(std::erfc(z / std::numbers::sqrt2), std::numeric_limits<double>::min()));
}

/// Of a sum of `terms` losses, `hits` of them of x*, up to a constant that does not depend on `hits`.
double log_likelihood(const LossLaw& law, int terms, int hits, double loss) {
  const double unclipped_noise = loss - 0.5 * terms + law.eps * hits;
  if (!models_clipping(law)) return -unclipped_noise * unclipped_noise / (2 * law.variance(terms));
  // The sum rises piecewise linearly with the one noise, from an atom at 0 to an atom at `terms`.
  const int misses = terms - hits;
  if (loss <= 0) return log_tail((misses > 0 ? 0.5 : 0.5 - law.eps) / law.sigma);
  if (loss >= terms) return log_tail((hits > 0 ? 0.5 + law.eps : 0.5) / law.sigma);
  const auto density = [&](double noise, int slope) { return -std::pow(noise / law.sigma, 2) / 2 - std::log(slope); };
  if (loss < misses * law.eps) return density(loss / misses - 0.5, misses);
  if (loss > terms - hits * law.eps) return density((loss - misses) / hits - 0.5 + law.eps, hits);
  return density(unclipped_noise / terms, terms);
}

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
      law_(game.law),
      terms_(game.set->shape().lossy_size),
      by_hits_(terms_ + 1),
      log_weights_(padded(static_cast<int>(candidates_->size()))),
      weights_(log_weights_.size(), 1),
      hits_(candidates_->size()) {
  std::vector<std::vector<int>> holders(game.set->shape().dimension);
  for (int i = 0; i < std::ssize(hits_); ++i) {
    for (const int coordinate : candidates()[i]) holders[coordinate].push_back(i);
  }
  holders_ = std::make_shared<const decltype(holders)>(std::move(holders));
  // The padding then never has the largest weight.
  std::fill(log_weights_.begin() + std::ssize(hits_), log_weights_.end(), -std::numeric_limits<double>::infinity());
}

void Belief::observe(const Action& action, double loss) {
  for (const int coordinate : std::span(action).first(terms_)) {
    for (const int candidate : (*holders_)[coordinate]) ++hits_[candidate];
  }
  for (int hits = 0; hits <= terms_; ++hits) by_hits_[hits] = log_likelihood(law_, terms_, hits, loss);
  for (std::size_t i = 0; i < hits_.size(); ++i) log_weights_[i] += by_hits_[std::exchange(hits_[i], 0)];
  weigh(log_weights_, weights_);
}

Tuned tune_bayesian(const Game& game, Rule rule) {
  const auto fresh = std::make_shared<const Bayesian>(game, rule);
  Tuned tuned{[fresh] { return std::make_unique<Bayesian>(*fresh); },
              (10.0 + game.set->shape().size) * fresh->belief().candidates().size()};
  if (game.law.clipped && !models_clipping(game.law) && 0.5 - game.law.eps < 6 * game.law.sigma) {
    tuned.result.notes.emplace_back("the posterior is that of unclipped losses, and these are sometimes clipped");
  }
  return tuned;
}

}  // namespace regret::combinatorial
