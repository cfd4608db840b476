#include "regretcheck/oracle/learners/exp2_model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "regretcheck/oracle/candidate.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {
namespace {

constexpr std::size_t kShadows = 3;
constexpr double kStrayFactor = 4;

std::vector<combinatorial::Action> tested_actions(const combinatorial::ActionSet& set) {
  if (set.shape().log_count > std::log(kMaxTestedActions + 0.5)) {
    throw TooLarge(fmt::format("--param k, n: conform tests at most {} actions, not about 10^{:.1f}", kMaxTestedActions,
                               set.shape().log_count / std::log(10)));
  }
  return combinatorial::enumerate(set);
}

}  // namespace

Exp2Model::Exp2Model(const Start& start)
    : start_(start),
      set_(combinatorial::action_set(start.problem, start.k, start.n)),
      actions_(tested_actions(*set_)),
      learner_(set_, {start.eta, start.gamma, start.centre}),
      shadows_(kShadows, learner_),
      noise_(start.seed),
      law_(actions_.size()),
      subject_{"action", "rounds", [this](std::size_t i) { return fmt::format("plays the arms {}", arms_[i]); }} {
  arms_.reserve(actions_.size());
  for (const combinatorial::Action& action : actions_) arms_.push_back(set_->arms(action));
}

Move Exp2Model::read(const Action& action) const {
  const auto found = std::ranges::find(arms_, action.arms);
  if (found == arms_.end()) {
    throw Misbehaviour(fmt::format("plays the arms {}, but an action has {} {}indices from 0 to {}",
                                   printable(fmt::format("{}", action.arms)), arms_[0].size(),
                                   start_.problem == "ranking" ? "distinct " : "", start_.n - 1));
  }
  const std::size_t choice = found - arms_.begin();
  return {.choice = choice, .leverage = leverage(choice)};
}

double Exp2Model::leverage(std::size_t choice) const {
  double rarest = 1;
  for (std::size_t task = 0; task < arms_[choice].size(); ++task) {
    rarest = std::min(rarest, law_.chance([&](std::size_t i) { return arms_[i][task] == arms_[choice][task]; }).exact);
  }
  return 1 / rarest;
}

void Exp2Model::examine(const Move& move, Examiner& examiner) const { examiner.observe(subject_, law_, move.choice); }

void Exp2Model::learn(const Move& move, const Feedback& feedback) {
  if (feedback.loss == start_.centre) return;
  // Solving with P loses the digits of its condition number, which is about kn/gamma.
  const double error = 8 * kSingleRounding * start_.k * start_.n / start_.gamma;
  const double size = std::abs(feedback.loss - start_.centre) * leverage(move.choice);
  travelled_ += start_.eta * size;

  learner_.observe(actions_[move.choice], feedback.loss);
  for (combinatorial::Exp2& shadow : shadows_) {
    shadow.observe(actions_[move.choice], feedback.loss + error * noise_.normal() * (feedback.loss - start_.centre));
    const std::size_t other = noise_.below(actions_.size());
    shadow.observe(actions_[other], start_.centre + error * noise_.normal() * size / leverage(other));
  }

  std::vector<double> probabilities(actions_.size());
  for (std::size_t i = 0; i < actions_.size(); ++i) {
    probabilities[i] = learner_.probability(actions_[i]);
    for (const combinatorial::Exp2& shadow : shadows_) {
      strayed_ = std::max(strayed_, std::abs(std::log(shadow.probability(actions_[i]) / probabilities[i])));
    }
  }
  law_.set(std::move(probabilities));
  law_.slack = kLeastSlack + error * travelled_ + kStrayFactor * strayed_;
}

// By action or by task and arm, and with the exploration or without.
std::vector<std::vector<Chance>> Exp2Model::readings() const {
  std::vector<Chance> marginals;
  for (std::size_t task = 0; task < arms_[0].size(); ++task) {
    for (int arm = 0; arm < start_.n; ++arm) {
      marginals.push_back(law_.chance([&](std::size_t i) { return arms_[i][task] == arm; }));
    }
  }
  std::vector<std::vector<Chance>> all{chances(law_), marginals};
  if (start_.gamma < 1) {
    const double scale = 1 / (1 - start_.gamma);
    all.push_back(rescaled(chances(law_), scale, -scale * start_.gamma / law_.size()));
    all.push_back(rescaled(marginals, scale, -scale * start_.gamma / start_.n));
  }
  return all;
}

}  // namespace regret::oracle
