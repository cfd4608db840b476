// Linear Thompson sampling: the mean losses have independent normal priors, the noise's variance is known, and each
// round plays the best action for one draw from the posterior. The covariance is kept as S S^T, and Potter's rank-one
// update of S takes O(d^2) and cannot lose definiteness.
#include <fmt/format.h>

#include <cmath>

#include "regretcheck/combinatorial/game.hpp"
#include "regretcheck/combinatorial/numeric/dense.hpp"
#include "regretcheck/combinatorial/setup.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

constexpr int kMaxThompsonDimension = 2048;

/// Coordinates that never carry a loss are known to be 0.
class Thompson final : public Learner {
 public:
  Thompson(const Game& game, double prior)
      : set_(game.set),
        variance_(game.law.variance(set_->shape().lossy_size)),
        root_(set_->shape().lossy_dimension),
        mean_(root_.stride()),
        input_(root_.stride()),
        output_(padded(set_->shape().dimension)) {
    for (int i = 0; i < root_.size(); ++i) {
      root_[i][i] = prior;
      mean_[i] = 0.5;
    }
  }

  void act(Random& random, Action& action) override {
    random.fill_normal(std::span(input_).first(root_.size()));
    multiply(root_, input_, output_);
    add_multiple(output_.data(), 1, mean_.data(), groups(root_.size()));
    set_->best(std::span(output_).first(set_->shape().dimension), action);
  }

  void observe(const Action& action, double loss) override {
    const auto lossy = std::span(action).first(set_->shape().lossy_size);
    sum_rows(root_, lossy, input_);
    double surprise = loss;
    for (const int coordinate : lossy) surprise -= mean_[coordinate];
    const double spread = dot(input_, input_) + variance_;  // the variance of the prediction
    multiply_and_update(root_, input_, -1 / (spread + std::sqrt(spread * variance_)), output_);
    add_multiple(mean_.data(), surprise / spread, output_.data(), groups(root_.size()));
  }

 private:
  SharedSet set_;
  double variance_;
  SquareMatrix root_;
  Aligned mean_, input_, output_;
};

Tuned tune_thompson(const Game& game, const Quantities& quantities) {
  const int dimension = game.set->shape().lossy_dimension;
  if (dimension > kMaxThompsonDimension) {
    throw TooLarge(
        fmt::format("thompson keeps a dense covariance, so at most {} coordinates may carry a loss, but {} do",
                    kMaxThompsonDimension, dimension));
  }
  const double prior = quantities.real("prior", 0, kMaxScale);
  Tuned tuned{[game, prior] { return std::make_unique<Thompson>(game, prior); }, 3.0 * dimension * dimension};
  tuned.result.parameters = {{"prior", prior}};
  return tuned;
}

}  // namespace

LearnerKind thompson_learner() { return {"thompson", {{"prior", "eps"}}, tune_thompson}; }

}  // namespace regret::combinatorial
