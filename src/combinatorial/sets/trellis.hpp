// An action set as the paths of an acyclic graph whose arcs may carry a coordinate. A graph's paths are their own
// trellis. A ranking's has a node for each position and each subset of the elements placed before it.
#pragma once

#include <vector>

#include "regretcheck/combinatorial/sets/action_set.hpp"

namespace regret::combinatorial {

/// Every node lies on a path from node 0 to the last, and each action is exactly one such path. Of the
/// paths to a node, all that have the coordinate of an arc into it end with that arc.
struct Trellis {
  static constexpr int kNoCoordinate = -1;

  struct Arc {
    int head = 0;  ///< a later node
    int coordinate = kNoCoordinate;
  };

  std::vector<Arc> arcs;
  std::vector<int> first_arc{0};  ///< the arcs out of a node run from its entry to the next
  /// Coordinates that determine a vector of the actions' span, as many as its dimension. Every path meets those that it
  /// has in this order.
  std::vector<int> basis;

  int nodes() const { return static_cast<int>(first_arc.size()) - 1; }
  int sink() const { return nodes() - 1; }
  /// Makes the arcs added since the last call those of the next node.
  void end_node() { first_arc.push_back(static_cast<int>(arcs.size())); }
  std::span<const Arc> leaving(int node) const {
    return {arcs.data() + first_arc[node], arcs.data() + first_arc[node + 1]};
  }

  /// Walks to the sink, leaving each node by an arc drawn from `chances`, which add up to 1 at each node.
  void draw(std::span<const double> chances, Random& random, Action& action) const;
  /// The arcs of a path that has no coordinate but these, if it can be followed.
  std::optional<std::vector<int>> arcs_of(const Action& action) const;
};

}  // namespace regret::combinatorial
