// An adversary chooses, each round, which of its instances the valuations are drawn from.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "regretcheck/sim/random.hpp"
#include "regretcheck/trade/game/protocol.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

class Adversary {
 public:
  virtual ~Adversary() = default;

  /// An index into `Opponent::instances`, before the round's prices are posted.
  virtual std::size_t choose(Random& random) = 0;
  /// What happened in that round.
  virtual void observe(const PostedPrices&, const Valuations&) {}
  /// If not, valuations that the learner does not need either are not drawn, and `observe` is given zeros.
  virtual bool reads_valuations() const { return true; }
};

struct Opponent {
  std::vector<Instance> instances;
  /// A fresh adversary for one run, called from several threads at once. Empty: i.i.d. draws from the one instance.
  std::function<std::unique_ptr<Adversary>()> make;
  /// The law of the valuations in a round picked at random, if it does not depend on the learner. Without it the best
  /// fixed price is found from how often the runs used each instance.
  std::optional<Instance> average;
};

/// Every round from the even mixture of `instances`.
Opponent iid(const std::vector<Instance>& instances);
/// The instances in turn.
Opponent cycle(const std::vector<Instance>& instances, std::int64_t horizon);
/// Theorem 2: each round one piece, drawn by its mass, so that the seller and buyer are independent given the piece.
/// Throws `InputError` unless every piece has a constant, positive density.
Opponent random_squares(const std::vector<Instance>& instances);
/// Each round the instance on which the learner's past prices would have lost the most.
Opponent evasive(const std::vector<Instance>& instances);

/// Nine uniform laws on boxes of area `sigma`, whose best prices run along the diagonal.
std::vector<Instance> sliding_boxes(const Rational& sigma);

}  // namespace regret::trade
