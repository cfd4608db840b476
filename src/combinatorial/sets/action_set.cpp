#include "regretcheck/combinatorial/sets/action_set.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "regretcheck/combinatorial/sets/tasks.hpp"
#include "regretcheck/combinatorial/sets/trellis.hpp"
#include "regretcheck/combinatorial/weights/weights.hpp"
#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {

std::vector<int> ActionSet::arms(const Action& action) const {
  if (shape_.arms == 0) return action;
  std::vector<int> result(shape_.lossy_size);
  for (std::size_t task = 0; task < result.size(); ++task) result[task] = action[task] % shape_.arms;
  return result;
}

Action ActionSet::played(std::span<const int> arms) const {
  if (std::optional<Action> action = from_arms(arms)) return *std::move(action);
  throw InputError(fmt::format("the learner must play an action of the set, not [{}]", fmt::join(arms, ", ")));
}

std::unique_ptr<Weights> ActionSet::weights(double exploration_rate) const {
  return trellis_weights(trellis(), shape_, exploration_rate);
}

void check_sizes(const std::string& problem, std::int64_t k, std::int64_t n) {
  index_among("the problem", problem, {"multitask", "path", "ranking"});
  if (k < 1) throw InputError(fmt::format("k must be at least 1, but is {}", k));
  if (n < 2) throw InputError(fmt::format("n must be at least 2, but is {}", n));
  if (problem == "path" && k % 2 != 0) {
    throw InputError(fmt::format("k must be even, since a path has two edges in each layer, but is {}", k));
  }
  if (problem == "ranking" && k > n) {
    throw InputError(fmt::format("k must be at most n = {}, since each element has its own position, but is {}", n, k));
  }
}

Shape shape_of_tasks(const std::string& problem, std::int64_t k, std::int64_t n) {
  check_sizes(problem, k, n);
  if (n > kMaxDimension / k) {
    throw TooLarge(fmt::format("d = kn must be at most {}, but k is {} and n is {}", kMaxDimension, k, n));
  }
  const auto dimension = static_cast<int>(k * n), size = static_cast<int>(k);
  return {.dimension = dimension,
          .size = size,
          .arms = static_cast<int>(n),
          .lossy_dimension = dimension,
          .lossy_size = size};
}

std::optional<Action> choose_arms(const Shape& shape, std::span<const int> arms) {
  if (std::ssize(arms) != shape.lossy_size) return std::nullopt;
  Action action;
  for (const int arm : arms) {
    if (arm < 0 || arm >= shape.arms) return std::nullopt;
    action.push_back(static_cast<int>(action.size()) * shape.arms + arm);
  }
  return action;
}

SharedSet action_set(const std::string& problem, std::int64_t k, std::int64_t n) {
  check_sizes(problem, k, n);
  return problem == "multitask" ? multitask(k, n) : problem == "path" ? layered_paths(k, n) : ranking(k, n);
}

std::vector<Action> enumerate(const ActionSet& set) {
  const Shape& shape = set.shape();
  if (shape.log_count > std::log(kMaxEnumerated + 0.5)) {
    throw TooLarge(fmt::format("at most {} actions can be listed, but this set has about 10^{:.1f}", kMaxEnumerated,
                               shape.log_count / std::log(10)));
  }
  if (std::exp(shape.log_count) * shape.size > 100.0 * kMaxEnumerated) {
    throw TooLarge(fmt::format("listed actions may have {} coordinates in all, but these {} have {} each",
                               100 * kMaxEnumerated, set.count().str(), shape.size));
  }
  const Trellis trellis = set.trellis();
  // A depth-first search whose stack holds the arcs taken, since a path may be too long for recursion.
  struct Step {
    int node, arc, coordinates;
  };
  std::vector<Action> actions;
  Action prefix;
  for (std::vector<Step> stack{{0, 0, 0}}; !stack.empty();) {
    Step& step = stack.back();
    prefix.resize(step.coordinates);
    if (step.node == trellis.sink()) std::ranges::sort(actions.emplace_back(prefix));
    if (step.arc == trellis.first_arc[step.node + 1]) {
      stack.pop_back();
      continue;
    }
    const Trellis::Arc& arc = trellis.arcs[step.arc++];
    if (arc.coordinate != Trellis::kNoCoordinate) prefix.push_back(arc.coordinate);
    stack.push_back({arc.head, trellis.first_arc[arc.head], static_cast<int>(prefix.size())});
  }
  std::ranges::sort(actions);
  return actions;
}

}  // namespace regret::combinatorial
