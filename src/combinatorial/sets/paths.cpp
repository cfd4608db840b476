// The paths from the source of an acyclic graph to its target. Edges on no such path keep their coordinates, unused.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "regretcheck/combinatorial/sets/action_set.hpp"
#include "regretcheck/combinatorial/sets/graph.hpp"
#include "regretcheck/combinatorial/sets/trellis.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

using EdgesByVertex = std::vector<std::vector<int>>;

/// "a -> b -> c", with the middle of a long walk left out.
std::string describe_walk(const Graph& graph, const std::vector<int>& walk) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < walk.size(); ++i) {
    if (i < 6 || i + 6 >= walk.size()) names.push_back(graph.vertices[walk[i]]);
    if (i == 6 && i + 6 < walk.size()) names.emplace_back("...");
  }
  return fmt::format("{}", fmt::join(names, " -> "));
}

/// The vertices, each after all that its edges lead to.
std::vector<int> heads_first(const Graph& graph, const EdgesByVertex& leaving) {
  enum class State { New, Open, Done };
  std::vector<State> state(leaving.size(), State::New);
  std::vector<std::size_t> followed(leaving.size());
  std::vector<int> order, walk;
  for (int start = 0; start < std::ssize(leaving); ++start) {
    if (state[start] == State::New) walk.push_back(start);
    while (!walk.empty()) {
      const int here = walk.back();
      state[here] = State::Open;
      if (followed[here] == leaving[here].size()) {
        state[here] = State::Done;
        order.push_back(here);
        walk.pop_back();
        continue;
      }
      const int next = graph.edges[leaving[here][followed[here]++]].to;
      if (state[next] != State::Done) walk.push_back(next);
      if (state[next] == State::Open) {
        walk.erase(walk.begin(), std::ranges::find(walk, next));
        throw InputError(
            fmt::format("{}: the graph must have no cycle, but has {}", graph.origin, describe_walk(graph, walk)));
      }
    }
  }
  return order;
}

/// For each vertex, the edges by which a path from the source to the target may leave it, and the length of all those
/// paths.
std::pair<EdgesByVertex, int> useful_edges(const Graph& graph, const EdgesByVertex& leaving,
                                           const std::vector<int>& order) {
  std::vector<bool> reached(leaving.size());
  reached[graph.source] = true;
  for (auto here = order.rbegin(); here != order.rend(); ++here) {
    for (const int edge : leaving[*here]) {
      if (reached[*here]) reached[graph.edges[edge].to] = true;
    }
  }
  const std::string &source = graph.vertices[graph.source], &target = graph.vertices[graph.target];
  if (graph.source == graph.target) {
    throw InputError(fmt::format("{}: the source and the target must differ, but both are '{}'", graph.origin, source));
  }
  if (!reached[graph.target]) {
    throw InputError(fmt::format("{}: the target '{}' must be reachable from the source '{}', but no path leads there",
                                 graph.origin, target, source));
  }

  EdgesByVertex useful(leaving.size());
  const auto walk_by = [&](int edge) {
    std::vector<int> walk{graph.edges[edge].from, graph.edges[edge].to};
    while (walk.back() != graph.target) walk.push_back(graph.edges[useful[walk.back()].front()].to);
    return fmt::format("{} has {}", describe_walk(graph, walk), walk.size() - 1);
  };
  std::vector<int> remaining(leaving.size(), -1);
  remaining[graph.target] = 0;
  for (const int here : order) {
    for (const int edge : leaving[here]) {
      const int length = remaining[graph.edges[edge].to] + 1;
      if (!reached[here] || length == 0) continue;
      if (!useful[here].empty() && length != remaining[here]) {
        throw InputError(fmt::format("{}: all paths from '{}' to '{}' must have equally many edges, but {} and {}",
                                     graph.origin, source, target, walk_by(useful[here].front()), walk_by(edge)));
      }
      remaining[here] = length;
      useful[here].push_back(edge);
    }
  }
  return {std::move(useful), remaining[graph.source]};
}

/// The logarithm of the number of paths from each node to the sink.
std::vector<double> log_counts(const Trellis& trellis) {
  std::vector<double> result(trellis.nodes(), -std::numeric_limits<double>::infinity());
  result.back() = 0;
  for (int node = trellis.sink() - 1; node >= 0; --node) {
    for (int arc = trellis.first_arc[node]; arc < trellis.first_arc[node + 1]; ++arc) {
      const double more = result[trellis.arcs[arc].head], most = std::max(result[node], more);
      result[node] = most + std::log1p(std::exp(std::min(result[node], more) - most));
    }
  }
  return result;
}

class Paths final : public ActionSet {
 public:
  Paths(const Shape& shape, Trellis trellis, const std::vector<double>& log_count)
      : ActionSet(shape), trellis_(std::move(trellis)) {
    for (int node = 0; node < trellis_.sink(); ++node) {
      const std::size_t first = share_.size();
      for (const auto& arc : leaving(node)) share_.push_back(std::exp(log_count[arc.head] - log_count[node]));
      // A node's inflow determines one of its arcs. Leaving out the likeliest keeps EXP2's covariance well scaled.
      const std::size_t likeliest = std::max_element(share_.begin() + first, share_.end()) - share_.begin();
      for (std::size_t arc = first; arc < share_.size(); ++arc) {
        if (node == 0 || arc != likeliest) trellis_.basis.push_back(trellis_.arcs[arc].coordinate);
      }
    }
  }

  Integer count() const override {
    std::vector<Integer> arriving(trellis_.nodes());
    arriving.front() = 1;
    for (int node = 0; node < trellis_.sink(); ++node) {
      const Integer here = std::move(arriving[node]);
      for (const auto& arc : leaving(node)) arriving[arc.head] += here;
    }
    return arriving.back();
  }

  void draw_uniform(Random& random, Action& action) const override { trellis_.draw(share_, random, action); }

  void best(std::span<const double> losses, Action& action) const override {
    std::vector<double> remaining(trellis_.nodes());
    const auto through = [&](const Trellis::Arc& arc) { return losses[arc.coordinate] + remaining[arc.head]; };
    for (int node = trellis_.sink() - 1; node >= 0; --node) {
      double least = std::numeric_limits<double>::infinity();
      for (const auto& arc : leaving(node)) least = std::min(least, through(arc));
      remaining[node] = least;
    }
    action.clear();
    for (int node = 0; node != trellis_.sink();) {
      const Trellis::Arc arc = std::ranges::min(leaving(node), {}, through);
      action.push_back(arc.coordinate);
      node = arc.head;
    }
    std::ranges::sort(action);
  }

  std::optional<Action> from_arms(std::span<const int> arms) const override {
    Action action(arms.begin(), arms.end());
    std::ranges::sort(action);
    if (std::ssize(action) != shape().size || !trellis_.arcs_of(action)) return std::nullopt;
    return action;
  }

  Trellis trellis() const override { return trellis_; }

 private:
  std::span<const Trellis::Arc> leaving(int node) const { return trellis_.leaving(node); }

  Trellis trellis_;
  std::vector<double> share_;  ///< by arc: its part of the paths from its tail
};

}  // namespace

SharedSet paths(const Graph& graph) {
  const auto known = [&](int vertex) { return vertex >= 0 && vertex < std::ssize(graph.vertices); };
  if (!known(graph.source) || !known(graph.target) ||
      !std::ranges::all_of(graph.edges, [&](const Graph::Edge& edge) { return known(edge.from) && known(edge.to); })) {
    throw InputError(fmt::format("{}: vertices must be numbered from 0 to below their count, {}", graph.origin,
                                 graph.vertices.size()));
  }
  EdgesByVertex leaving(graph.vertices.size());
  for (int edge = 0; edge < std::ssize(graph.edges); ++edge) leaving[graph.edges[edge].from].push_back(edge);
  std::vector<int> order = heads_first(graph, leaving);
  const auto [useful, length] = useful_edges(graph, leaving, order);

  std::ranges::reverse(order);
  std::vector<int> node_of(leaving.size());
  int nodes = 0;
  for (const int vertex : order) {
    if (!useful[vertex].empty() || vertex == graph.target) node_of[vertex] = nodes++;
  }
  Trellis trellis;
  for (const int vertex : order) {
    for (const int edge : useful[vertex]) trellis.arcs.push_back({node_of[graph.edges[edge].to], edge});
    if (!useful[vertex].empty() || vertex == graph.target) trellis.end_node();
  }

  const std::vector<double> log_count = log_counts(trellis);
  const int edges = static_cast<int>(graph.edges.size());
  const Shape shape{.dimension = edges,
                    .size = length,
                    .rank = static_cast<int>(trellis.arcs.size()) - nodes + 2,
                    .log_count = log_count.front(),
                    .lossy_dimension = edges,
                    .lossy_size = length};
  return std::make_shared<Paths>(shape, std::move(trellis), log_count);
}

}  // namespace regret::combinatorial
