// EXP2 with uniform exploration (Cesa-Bianchi and Lugosi's ComBand), whose regret matches the paper's lower bounds.
#pragma once

#include "regretcheck/combinatorial/learner.hpp"
#include "regretcheck/combinatorial/sets/span.hpp"
#include "regretcheck/combinatorial/weights/weights.hpp"

namespace regret::combinatorial {

struct Exp2Parameters {
  double eta = 0;     ///< the learning rate, at least 0
  double gamma = 1;   ///< the exploration rate, from `kLeastExploration` to 1
  double centre = 0;  ///< subtracted from each observed loss
};

/// Plays a uniform action with probability gamma, and otherwise x in proportion to exp(-eta L . x). It then adds
/// (loss - centre) P^+ x to L, where P is E[x x^T] under that mixture. Copies are independent.
class Exp2 final : public Learner {
 public:
  /// Throws `InputError` for a parameter out of range, and `TooLarge` past the limits of weights/weights.hpp.
  Exp2(SharedSet set, const Exp2Parameters& parameters);
  Exp2(const Exp2& other);
  Exp2& operator=(const Exp2&) = delete;

  void act(Random& random, Action& action) override;
  /// The action may be any of the set, whoever drew it.
  void observe(const Action& action, double loss) override;

  /// That the next action is this one.
  double probability(const Action& action) const;
  /// (loss - centre) P^+ x, which `observe` would add to L.
  std::vector<double> estimate(const Action& action, double loss);
  /// About how many arithmetic operations a round takes.
  double work() const { return weights_->work(); }

 private:
  SharedSet set_;
  Exp2Parameters parameters_;
  std::unique_ptr<Weights> weights_;
  std::shared_ptr<const Span> span_;  ///< made by the first `estimate`
};

}  // namespace regret::combinatorial
