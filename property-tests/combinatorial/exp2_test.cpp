#include "regretcheck/combinatorial/learners/exp2.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "combinatorial/small_sets.hpp"
#include "regretcheck/combinatorial/numeric/dense.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

using Vector = std::vector<double>;

/// EXP2 as it is defined, with a weight for each action and a dense covariance.
class LiteralExp2 {
 public:
  LiteralExp2(const Listed& listed, const Exp2Parameters& parameters)
      : actions_(listed.actions), parameters_(parameters), total_(listed.set->shape().dimension) {}

  Vector law() const {
    Vector law;
    for (const Action& action : actions_) law.push_back(-parameters_.eta * loss_of(action, total_));
    const double top = std::ranges::max(law);
    double sum = 0;
    for (double& weight : law) sum += weight = std::exp(weight - top);
    for (double& weight : law) weight = (1 - parameters_.gamma) * weight / sum + parameters_.gamma / law.size();
    return law;
  }

  /// Conjugate gradients never leave the span of x and of P's columns, so they end at P^+ x.
  Vector estimate(const Action& played, double loss) const {
    const Vector chances = law();
    const auto dot = [](const Vector& a, const Vector& b) {
      return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    Vector solution(total_.size()), residual(total_.size());
    for (const int coordinate : played) residual[coordinate] = 1;
    Vector direction = residual;
    for (double error = dot(residual, residual); error > 1e-24;) {
      Vector image(total_.size());
      for (std::size_t i = 0; i < actions_.size(); ++i) {
        const double along = chances[i] * loss_of(actions_[i], direction);
        for (const int coordinate : actions_[i]) image[coordinate] += along;
      }
      const double step = error / dot(direction, image);
      for (std::size_t i = 0; i < image.size(); ++i) {
        solution[i] += step * direction[i];
        residual[i] -= step * image[i];
      }
      const double earlier = std::exchange(error, dot(residual, residual));
      for (std::size_t i = 0; i < image.size(); ++i) direction[i] = residual[i] + error / earlier * direction[i];
    }
    for (double& entry : solution) entry *= loss - parameters_.centre;
    return solution;
  }

  void observe(const Action& played, double loss) {
    std::ranges::transform(total_, estimate(played, loss), total_.begin(), std::plus());
  }

 private:
  std::vector<Action> actions_;
  Exp2Parameters parameters_;
  Vector total_;
};

Vector law_of(const Exp2& learner, const std::vector<Action>& actions) {
  Vector law;
  for (const Action& action : actions) law.push_back(learner.probability(action));
  return law;
}

double distance(const Vector& a, const Vector& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(a[i] - b.at(i));
  return sum;
}

Exp2Parameters random_parameters(Random& random) {
  return {0.3 * random.uniform(), random.bernoulli(0.1) ? 1 : 0.05 + 0.9 * random.uniform(), random.uniform()};
}

Exp2 after_some_rounds(const SharedSet& set, Random& random) {
  Exp2 learner(set, random_parameters(random));
  Action action;
  for (int round = 0; round < 8; ++round) {
    learner.act(random, action);
    learner.observe(action, 2 * random.uniform());
  }
  return learner;
}

RC_GTEST_PROP(Exp2, HasTheLawAndEstimatesOfItsDefinition, ()) {
  Random random = any_stream();
  const Listed listed = random_set(random);
  const Exp2Parameters parameters = random_parameters(random);
  Exp2 fast(listed.set, parameters);
  LiteralExp2 literal(listed, parameters);
  Action action;
  for (int round = 0; round < 6; ++round) {
    listed.set->draw_uniform(random, action);
    const double loss = 2 * random.uniform();
    RC_ASSERT(distance(fast.estimate(action, loss), literal.estimate(action, loss)) < 1e-6);
    fast.observe(action, loss);
    literal.observe(action, loss);
    RC_ASSERT(distance(law_of(fast, listed.actions), literal.law()) < 1e-7);
  }
}

// That is, the sum of p(x) x x^T P^+ is the identity on the span, so P is the covariance of the law that is played.
RC_GTEST_PROP(Exp2, EstimatesEveryActionsLossWithoutBias, ()) {
  Random random = any_stream();
  const auto [set, actions] = random_set(random);
  Exp2 learner = after_some_rounds(set, random);
  const Vector losses = random_losses(set->shape().dimension, random);
  Vector mean(losses.size());
  for (const Action& played : actions) {
    const Vector with = learner.estimate(played, loss_of(played, losses)), without = learner.estimate(played, 0);
    const double chance = learner.probability(played);
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += chance * (with[i] - without[i]);
  }
  for (const Action& action : actions) RC_ASSERT(std::abs(loss_of(action, mean) - loss_of(action, losses)) < 1e-10);
}

// A correct sampler fails one of the 100 cases with probability 1e-6.
RC_GTEST_PROP(Exp2, DrawsFromItsLaw, ()) {
  Random random = any_stream();
  const Listed listed = random_set(random);
  Exp2 learner = after_some_rounds(listed.set, random);
  const auto counts = tally(listed.actions, 2500, [&](Action& action) { learner.act(random, action); });
  RC_ASSERT(goodness_of_fit(counts, law_of(learner, listed.actions)) > 1e-8);
}

TEST(Exp2, DrawsWithSwappedRatesWouldNotPass) {
  const Listed listed{multitask(2, 2), list_choices(2, 2, false)};
  Exp2 right(listed.set, {0.5, 0.1, 0}), swapped(listed.set, {0.1, 0.5, 0});
  right.observe(listed.actions[0], 1);
  swapped.observe(listed.actions[0], 1);
  Random random(1);
  const auto counts = tally(listed.actions, 2500, [&](Action& action) { swapped.act(random, action); });
  EXPECT_LT(goodness_of_fit(counts, law_of(right, listed.actions)), 1e-8);
}

// After 2000 rounds at eta = 50 the other actions' weights are far below the least double. A floor under them would let
// them back long before the losses that they are owed have been repaid.
TEST(Exp2, NeitherOverflowsNorForgets) {
  for (const SharedSet& set : {multitask(3, 3), ranking(3, 3), paths(grid(3, 3))}) {
    const Listed listed{set, enumerate(*set)};
    const Exp2Parameters parameters{50, 0.2, 0};
    Exp2 fast(set, parameters);
    const Action& favourite = listed.actions[1];
    const double most = 0.8 + 0.2 / listed.actions.size();
    for (int round = 0; round < 2000; ++round) fast.observe(favourite, -1);
    for (int round = 0; round < 1900; ++round) fast.observe(favourite, 1);
    EXPECT_NEAR(fast.probability(favourite), most, 1e-12);
    for (int round = 0; round < 200; ++round) fast.observe(favourite, 1);
    EXPECT_NEAR(fast.probability(favourite), most - 0.8, 1e-12);
  }
}

TEST(Exp2, TheTwoSolversAgreeOnFigureOne) {
  const SharedSet layered = layered_paths(20, 7);
  Exp2 by_tasks(layered, {0.01, 0.1, 5}), by_trellis(paths(figure_one(20, 7)), {0.01, 0.1, 5});
  Random random(1);
  Action action;
  for (int round = 0; round < 300; ++round) {
    by_tasks.act(random, action);
    ASSERT_NEAR(by_tasks.probability(action) / by_trellis.probability(action), 1, 1e-7);
    const double loss = 4 + 2 * random.uniform();
    by_tasks.observe(action, loss);
    by_trellis.observe(action, loss);
  }
}

// Its regret bound rests on this.
TEST(Exp2, UniformExplorationIsOptimalOnThePapersSets) {
  for (const SharedSet& set : {multitask(3, 4), layered_paths(4, 3), ranking(3, 5), ranking(4, 4)}) {
    Exp2 uniform(set, {0, 1, 0});
    for (const Action& x : enumerate(*set)) EXPECT_NEAR(loss_of(x, uniform.estimate(x, 1)), set->shape().rank, 1e-9);
  }
}

TEST(Exp2, RefusesWhatItCannotDo) {
  const Exp2Parameters usual{0.01, 0.1, 0};
  EXPECT_THROW(Exp2(ranking(30, 60), usual), TooLarge);
  EXPECT_THROW(Exp2(ranking(14, 28), usual), TooLarge);
  EXPECT_THROW(Exp2(paths(grid(40, 40)), usual), TooLarge);
  EXPECT_THROW(Exp2(paths(grid(30, 30)), usual), TooLarge);
  EXPECT_THROW(Exp2(multitask(2, 2), {0.01, 0, 0}), InputError);
  EXPECT_THROW(Exp2(multitask(2, 2), {std::nan(""), 0.1, 0}), InputError);
}

TEST(Exponentiate, IsAccurateDownToUnderflow) {
  Random random(1);
  Aligned values{0, -709, -1e300, -HUGE_VAL};
  while (values.size() < 100'000) values.push_back(-708 * std::pow(random.uniform(), 4));
  Aligned powers = values;
  exponentiate(powers);
  EXPECT_THAT(std::vector(powers.begin(), powers.begin() + 4), testing::ElementsAre(1, 0, 0, 0));
  for (std::size_t i = 4; i < values.size(); ++i) ASSERT_NEAR(powers[i] / std::exp(values[i]), 1, 1e-15);
}

}  // namespace
}  // namespace regret::combinatorial
