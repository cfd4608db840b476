// What the sets of k tasks with n choices each have in common.
#pragma once

#include "regretcheck/combinatorial/sets/action_set.hpp"

namespace regret::combinatorial {

/// All of the shape but its rank and count. Throws as the sets' constructors say.
Shape shape_of_tasks(const std::string& problem, std::int64_t k, std::int64_t n);
/// A coordinate for each task, if there is an arm for each and all are in range.
std::optional<Action> choose_arms(const Shape& shape, std::span<const int> arms);

/// On Figure 1, follows each task's edge by the one that leaves its vertex. Elsewhere it does nothing.
inline void add_lossless_edges(const Shape& shape, Action& action) {
  for (int i = shape.lossy_size; i < shape.size; ++i) action[i] = action[i - shape.lossy_size] + shape.lossy_dimension;
}

}  // namespace regret::combinatorial
