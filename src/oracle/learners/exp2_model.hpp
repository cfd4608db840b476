// The law of EXP2's next action.
//
// Each estimate divides by probabilities that earlier estimates set, so an error grows from update to update. That
// magnifies a fault, and rounding too. To tell them apart, a few shadow learners take the same updates with errors
// many times those of single precision, and the law's slack is a multiple of how far they have strayed.
#pragma once

#include "regretcheck/combinatorial/learners/exp2.hpp"
#include "regretcheck/oracle/learners/rules.hpp"

namespace regret::oracle {

/// Of `conform`, which lists the actions.
inline constexpr std::size_t kMaxTestedActions = 4096;

class Exp2Model final : public Model {
 public:
  explicit Exp2Model(const Start& start);

  const Law& law() const override { return law_; }
  Move read(const Action& action) const override;
  void examine(const Move& move, Examiner& examiner) const override;
  void learn(const Move& move, const Feedback& feedback) override;
  std::vector<std::vector<Chance>> readings() const override;

 private:
  /// 1 over the probability of the action's rarest arm.
  double leverage(std::size_t choice) const;

  Start start_;
  combinatorial::SharedSet set_;
  std::vector<combinatorial::Action> actions_;
  std::vector<std::vector<int>> arms_;  ///< of each action
  combinatorial::Exp2 learner_;
  std::vector<combinatorial::Exp2> shadows_;
  Random noise_;
  Law law_;
  double travelled_ = 0;  ///< the sum of the updates' sizes, in log-weight
  double strayed_ = 0;    ///< the most that a shadow's log-probability has differed
  Subject subject_;
};

}  // namespace regret::oracle
