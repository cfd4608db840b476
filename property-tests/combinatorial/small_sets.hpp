// Small random action sets, each with its actions listed by brute force from the definition.
#pragma once

#include <rapidcheck.h>

#include <algorithm>
#include <numeric>

#include "regretcheck/combinatorial/problems.hpp"
#include "regretcheck/combinatorial/sets/action_set.hpp"
#include "regretcheck/combinatorial/sets/graph.hpp"

namespace regret::combinatorial {

struct Listed {
  SharedSet set;
  std::vector<Action> actions;  ///< sorted
};

inline std::vector<Action> list_choices(int k, int n, bool distinct) {
  std::vector<Action> actions{{}};
  for (int task = 0; task < k; ++task) {
    std::vector<Action> longer;
    for (const Action& action : actions) {
      for (int arm = 0; arm < n; ++arm) {
        if (distinct && std::ranges::any_of(action, [&](int taken) { return taken % n == arm; })) continue;
        longer.emplace_back(action).push_back(task * n + arm);
      }
    }
    actions = longer;
  }
  return actions;
}

inline std::vector<Action> list_paths(const Graph& graph, int from) {
  if (from == graph.target) return {{}};
  std::vector<Action> actions;
  for (int edge = 0; edge < std::ssize(graph.edges); ++edge) {
    if (graph.edges[edge].from != from) continue;
    for (Action rest : list_paths(graph, graph.edges[edge].to)) {
      rest.insert(std::ranges::upper_bound(rest, edge), edge);
      actions.push_back(rest);
    }
  }
  std::ranges::sort(actions);
  return actions;
}

/// Layers of three vertices in no order, with parallel edges, dead ends and vertices that cannot be reached.
inline Graph random_graph(Random& random) {
  const int length = 1 + static_cast<int>(random.below(4));
  const auto in_layer = [&](int layer) { return 3 * layer + static_cast<int>(random.below(3)); };
  Graph graph{.origin = "random", .vertices = std::vector<std::string>(3 * (length + std::size_t{1}), "v")};
  graph.source = graph.target = in_layer(0);
  for (int layer = 1; layer <= length; ++layer) {
    graph.edges.push_back({graph.target, in_layer(layer)});
    graph.target = graph.edges.back().to;
    for (auto more = random.below(9); more > 0; --more) graph.edges.push_back({in_layer(layer - 1), in_layer(layer)});
  }
  for (std::size_t i = 1; i < graph.edges.size(); ++i) std::swap(graph.edges[i], graph.edges[random.below(i + 1)]);
  return graph;
}

inline Listed random_set(Random& random) {
  const auto between = [&](int least, int most) { return least + static_cast<int>(random.below(most - least + 1)); };
  const int k = between(1, 5), n = between(2, k > 3 ? 2 : 4), positions = between(std::max(2, std::min(k, 4)), 5);
  switch (random.below(5)) {
    case 0:
      return {multitask(k, n), list_choices(k, n, false)};
    case 1:
      return {layered_paths(2L * k, n), list_paths(figure_one(2L * k, n), 0)};
    case 2:
      return {ranking(std::min(k, 4), positions), list_choices(std::min(k, 4), positions, true)};
    default:
      const Graph graph = random.bernoulli(0.2) ? grid(between(2, 4), between(2, 4)) : random_graph(random);
      return {paths(graph), list_paths(graph, graph.source)};
  }
}

/// Every seed is as good as another, so there is nothing to shrink.
inline Random any_stream() {
  return Random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
}

inline double loss_of(const Action& action, const std::vector<double>& losses) {
  double sum = 0;
  for (const int coordinate : action) sum += losses[coordinate];
  return sum;
}

inline std::vector<double> random_losses(int dimension, Random& random) {
  std::vector<double> losses(dimension);
  for (double& loss : losses) loss = random.uniform();
  return losses;
}

/// How often `draw` gives each action.
template <class Draw>
std::vector<std::int64_t> tally(const std::vector<Action>& actions, int draws, Draw&& draw) {
  std::vector<std::int64_t> counts(actions.size());
  Action action;
  for (int i = 0; i < draws; ++i) {
    draw(action);
    const auto found = std::lower_bound(actions.begin(), actions.end(), action);
    if (found == actions.end() || *found != action) throw std::logic_error("drew something that is not an action");
    ++counts[found - actions.begin()];
  }
  return counts;
}

inline Simulation request_for(const std::string& problem, int k, int n, std::int64_t horizon,
                              const std::string& learner = "", std::int64_t runs = 1) {
  return {.problem = problem,
          .options = {{"k", {std::to_string(k)}}, {"n", {std::to_string(n)}}},
          .learner = learner,
          .horizon = horizon,
          .runs = runs,
          .threads = 1};
}

}  // namespace regret::combinatorial
