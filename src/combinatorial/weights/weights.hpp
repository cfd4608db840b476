// Exponential weights on an action set, kept as one number a coordinate: x has probability proportional to
// exp(theta . x). Below, P is E[x x^T] when these weights are mixed with uniform exploration.
#pragma once

#include <memory>
#include <vector>

#include "regretcheck/combinatorial/sets/action_set.hpp"

namespace regret::combinatorial {

/// Of `trellis_weights`: the largest rank, and the largest product of the rank and the number of nodes.
inline constexpr int kMaxDenseRank = 1024;
inline constexpr std::int64_t kMaxTrellisEntries = 1 << 24;
/// Exploration must reach each coordinate this often, or P could not be inverted in double precision.
inline constexpr double kLeastExploration = 1e-12;

class Weights {
 public:
  virtual ~Weights() = default;
  virtual std::unique_ptr<Weights> clone() const = 0;

  /// These two leave exploration out.
  virtual void draw(Random& random, Action& action) const = 0;
  virtual double probability(const Action& action) const = 0;

  /// A solution v of P v = x. It differs from P^+ x by a vector that is orthogonal to every action.
  virtual std::vector<double> solve(const Action& x) = 0;
  /// Adds `step` times `solve(x)` to theta.
  virtual void shift(const Action& x, double step) = 0;
  /// About how many arithmetic operations that takes.
  virtual double work() const = 0;
};

/// For `shape.lossy_size` independent choices among `shape.arms`, in O(d) a round.
std::unique_ptr<Weights> task_weights(const Shape& shape, double exploration_rate);
/// For any set, in O(rank x arcs + rank^3) a round.
std::unique_ptr<Weights> trellis_weights(Trellis trellis, const Shape& shape, double exploration_rate);

}  // namespace regret::combinatorial
