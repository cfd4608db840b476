// Multi-apple tasting (Section 3.2), and the reduction of Section 3.3 that plays it with a learner for trade.
#pragma once

#include "regretcheck/trade/apple/family.hpp"
#include "regretcheck/trade/game/sampler.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {

/// What an action loses in expectation under P^k, by Equation 7: it earns 0 if it explores and otherwise `plat`, and
/// action K + k earns `spike` more.
template <class Number>
Number apple_regret(long spikes, long k, long action, const Number& plat, const Number& spike) {
  const Number lead = k > 0 && action != spikes + k ? spike : Number(0);
  return action <= spikes ? plat + lead : lead;
}

/// The game under P^k, with Equations 6 and 7 corrected. Actions run from 1 to 2K.
struct AppleTasting {
  FamilyMember member;
  double bias;   ///< c_prob eps
  double plat;   ///< c_plat
  double spike;  ///< c_spike eps

  /// Y(action), which is all that the action reveals. The bias is at i = k.
  bool taste(long action, Random& random) const {
    return action <= member.family.spikes && random.bernoulli(0.5 + (action == member.k ? bias : 0));
  }
  double regret(long action) const { return apple_regret(member.family.spikes, member.k, action, plat, spike); }
};

/// The functions phi of Claim 5: from an action's bit, two bits that have the law of trade's feedback under every P^k.
class FeedbackSimulator {
 public:
  FeedbackSimulator(const HardFamily& family, double bias);

  /// Throws `InputError`, naming the outcome, if the bias is too small for a phi to exist at these prices.
  TwoBitFeedback simulate(const PostedPrices& prices, bool bit, Random& random) const;

 private:
  using Law = std::array<double, 4>;

  HardFamily family_;
  double eps_, bias_;
  std::shared_ptr<const Sampler> base_;
  std::array<Law, 4> corners_{};  ///< the law under P^0 at the corners of Q6, between which it is bilinear
  Law peak_{};                    ///< what a perturbation adds at its centre, from where that falls off as two tents
};

/// One round of the reduction.
struct Tasted {
  PostedPrices prices;
  long action;
  bool bit;
};

/// `learner` has two-bit or one-bit feedback. It posts prices, iota plays them, and phi answers it.
Tasted taste_through(Learner& learner, const AppleTasting& game, const FeedbackSimulator& simulator, Random& random);

/// `simulate apple`, and the built-in learners that can play it.
Prepared prepare_apple(const Simulation& request, const LearnerKind& kind);
std::vector<std::string> apple_learners();

}  // namespace regret::trade
