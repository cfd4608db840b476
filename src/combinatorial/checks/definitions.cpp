// The action sets, from the paper's definitions read literally: every vertex of a small hypercube is tried.
#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/combinatorial/checks/cases.hpp"
#include "regretcheck/combinatorial/sets/action_set.hpp"
#include "regretcheck/combinatorial/sets/graph.hpp"

namespace regret::combinatorial {
namespace {

constexpr int kMaxHypercube = 12;

std::vector<Action> subsets_where(int dimension, const std::function<bool(const Action&)>& belongs) {
  std::vector<Action> found;
  for (int bits = 0; bits < 1 << dimension; ++bits) {
    Action x;
    for (int i = 0; i < dimension; ++i) {
      if ((bits >> i & 1) != 0) x.push_back(i);
    }
    if (belongs(x)) found.push_back(x);
  }
  std::ranges::sort(found);
  return found;
}

/// Equations 2 and 4: each row of the k x n matrix adds up to 1, and each column to a number in a range.
bool has_sums(const Action& x, int k, int n, int least_in_column, int most_in_column) {
  std::vector<int> rows(k), columns(n);
  for (const int coordinate : x) {
    ++rows[coordinate / n];
    ++columns[coordinate % n];
  }
  const auto [least, most] = std::ranges::minmax(columns);
  return std::ranges::count(rows, 1) == k && least >= least_in_column && most <= most_in_column;
}

/// Equation 3: a walk from the source uses up the edges, and ends at the target.
bool is_path(Action x, const Graph& graph) {
  int here = graph.source;
  while (!x.empty()) {
    const auto next = std::ranges::find(x, here, [&](int edge) { return graph.edges[edge].from; });
    if (next == x.end()) return false;
    here = graph.edges[*next].to;
    x.erase(next);
  }
  return here == graph.target;
}

int exact_rank(const std::vector<Action>& actions, int dimension) {
  std::map<int, std::vector<Rational>> by_pivot;
  for (const Action& action : actions) {
    std::vector<Rational> row(dimension);
    for (const int coordinate : action) row[coordinate] = 1;
    for (int i = 0; i < dimension; ++i) {
      if (row[i] == 0) continue;
      const auto [earlier, added] = by_pivot.try_emplace(i, row);
      if (added) break;
      const Rational factor = row[i] / earlier->second[i];
      for (int j = i; j < dimension; ++j) row[j] -= factor * earlier->second[j];
    }
  }
  return static_cast<int>(by_pivot.size());
}

}  // namespace

CheckOutcome check_action_set(const CheckSettings& settings) {
  const std::string& problem = settings.choice("problem", {"multitask", "path", "ranking"});
  const bool ranks = problem == "ranking", walks = problem == "path";
  const int least = settings.has("least_column_sum") ? settings.integer("least_column_sum", 0, 1) : 0;
  int cases = 0;
  for (int k = walks ? 2 : 1; 2 * k <= kMaxHypercube; k += walks ? 2 : 1) {
    for (int n = ranks ? std::max(2, k) : 2; k * n <= kMaxHypercube; ++n, ++cases) {
      const Graph graph = walks ? figure_one(k, n) : Graph();
      const std::vector<Action> actions = subsets_where(
          k * n, [&](const Action& x) { return walks ? is_path(x, graph) : has_sums(x, k, n, least, ranks ? 1 : k); });
      const Bindings at{{"k", k}, {"n", n}};
      const int rank = exact_rank(actions, k * n);
      if (compare(settings.at("count", at), static_cast<long>(actions.size())) != 0) {
        return refuted_at(at, fmt::format("the definition gives {} actions", actions.size()));
      }
      if (compare(settings.at("rank", at), rank) != 0) {
        return refuted_at(at, fmt::format("the actions have rank {}", rank));
      }
      if (actions != enumerate(*action_set(problem, k, n))) return refuted_at(at, "the simulations use another set");
    }
  }
  return {true, fmt::format("all {} sizes with d <= {}", cases, kMaxHypercube)};
}

CheckOutcome check_figure_one(const CheckSettings& settings) {
  constexpr int kMostEdges = 8, kMostChoices = 4;
  for (int k = 2; k <= kMostEdges; k += 2) {
    for (int n = 2; n <= kMostChoices; ++n) {
      const Graph graph = figure_one(k, n);
      const Bindings at{{"k", k}, {"n", n}};
      if (compare(settings.at("edges", at), static_cast<long>(graph.edges.size())) != 0 ||
          compare(settings.at("vertices", at), static_cast<long>(graph.vertices.size())) != 0) {
        return refuted_at(at,
                          fmt::format("it has {} edges and {} vertices", graph.edges.size(), graph.vertices.size()));
      }
      // Loss is linear, so a path loses what an action does, whatever the losses, if its edges with a loss are the
      // arms.
      std::vector<Action> arms = enumerate(*paths(graph));
      for (Action& path : arms) {
        if (std::ssize(path) != k) return refuted_at(at, fmt::format("a path has {} edges", path.size()));
        std::erase_if(path, [&](int edge) { return edge >= k * n / 2; });
      }
      if (arms != enumerate(*multitask(k / 2, n))) return refuted_at(at, "the paths are not the multitask actions");
    }
  }
  return {true, fmt::format("every path and every loss vector, for k <= {} and n <= {}", kMostEdges, kMostChoices)};
}

}  // namespace regret::combinatorial
