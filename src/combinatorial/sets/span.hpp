#pragma once

#include <vector>

#include "regretcheck/combinatorial/sets/action_set.hpp"

namespace regret::combinatorial {

/// The linear span of a set's actions, found without listing them. Dense: for a few hundred coordinates.
class Span {
 public:
  /// Throws `TooLarge` past `kMaxDenseRank`.
  explicit Span(const ActionSet& set);

  /// The nearest vector in the span.
  std::vector<double> project(const std::vector<double>& vector) const;

 private:
  void add(std::vector<double> vector);

  std::vector<std::vector<double>> orthonormal_;
};

}  // namespace regret::combinatorial
