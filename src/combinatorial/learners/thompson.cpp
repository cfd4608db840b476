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
        seen_(root_.stride()),
        normals_(root_.stride()),
        gain_(root_.stride()),
        sample_(padded(set_->shape().dimension)) {
    for (int i = 0; i < root_.size(); ++i) {
      root_[i][i] = prior;
      mean_[i] = 0.5;
    }
  }

  void act(Random& random, Action& action) override {
    random.fill_normal(std::span(normals_).first(root_.size()));
    update_and_sample();
    set_->best(std::span(sample_).first(set_->shape().dimension), action);
  }

  void observe(const Action& action, double loss) override {
    if (waiting_) update_and_sample();
    waiting_ = true;
    const auto lossy = std::span(action).first(set_->shape().lossy_size);
    sum_rows(root_, lossy, seen_);
    surprise_ = loss;
    for (const int coordinate : lossy) surprise_ -= mean_[coordinate];
  }

 private:
  /// A loss waits for the next draw, so that one pass over S serves both.
  void update_and_sample() {
    if (!std::exchange(waiting_, false)) std::ranges::fill(seen_, 0);
    const int width = groups(root_.size());
    const double spread = dot(seen_, seen_) + variance_;  // the variance of the prediction
    const double scale = -1 / (spread + std::sqrt(spread * variance_));
    multiply_and_update(root_, seen_, normals_, scale, gain_, sample_);
    add_multiple(mean_.data(), surprise_ / spread, gain_.data(), width);
    add_multiple(sample_.data(), scale * dot(seen_, normals_), gain_.data(), width);
    add_multiple(sample_.data(), 1, mean_.data(), width);
  }

  SharedSet set_;
  double variance_;
  SquareMatrix root_;
  Aligned mean_;
  bool waiting_ = false;
  Aligned seen_;  ///< S^T x, for the action whose loss is waiting
  double surprise_ = 0;
  Aligned normals_, gain_, sample_;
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
