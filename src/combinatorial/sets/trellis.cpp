#include "regretcheck/combinatorial/sets/trellis.hpp"

#include <algorithm>

namespace regret::combinatorial {

void Trellis::draw(std::span<const double> chances, Random& random, Action& action) const {
  action.clear();
  for (int node = 0; node != sink();) {
    const std::span<const Arc> choices = leaving(node);
    const std::span<const double> law = chances.subspan(first_arc[node], choices.size());
    const Arc& arc = choices[choices.size() == 1 ? 0 : pick(law, 1, random.uniform())];
    if (arc.coordinate != kNoCoordinate) action.push_back(arc.coordinate);
    node = arc.head;
  }
  std::ranges::sort(action);
}

std::optional<std::vector<int>> Trellis::arcs_of(const Action& action) const {
  const auto in_action = [&](const Arc& arc) { return std::ranges::binary_search(action, arc.coordinate); };
  std::vector<int> path;
  for (int node = 0; node != sink(); node = arcs[path.back()].head) {
    const std::span<const Arc> choices = leaving(node);
    auto taken = std::ranges::find_if(choices, in_action);
    if (taken == choices.end()) taken = std::ranges::find(choices, kNoCoordinate, &Arc::coordinate);
    if (taken == choices.end()) return std::nullopt;
    path.push_back(first_arc[node] + static_cast<int>(taken - choices.begin()));
  }
  return path;
}

}  // namespace regret::combinatorial
