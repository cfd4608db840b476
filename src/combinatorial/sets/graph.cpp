#include "regretcheck/combinatorial/sets/graph.hpp"

#include <fmt/format.h>

#include <map>

#include "regretcheck/combinatorial/sets/action_set.hpp"
#include "regretcheck/support/toml.hpp"

namespace regret::combinatorial {
namespace {

void check_edges(const std::string& origin, double edges) {
  if (edges > kMaxEdges) {
    throw TooLarge(fmt::format("{}: a graph may have at most {} edges, but this has {}", origin, kMaxEdges, edges));
  }
}

}  // namespace

Graph figure_one(std::int64_t k, std::int64_t n) {
  check_sizes("path", k, n);
  Graph graph{.origin = "Figure 1", .vertices = {"s"}};
  check_edges(graph.origin, static_cast<double>(k) * n);
  std::vector<Graph::Edge> leaving;
  for (int layer = 1; layer <= k / 2; ++layer) {
    const int in = graph.target;
    graph.target = static_cast<int>(in + n + 1);
    for (int i = 1; i <= n; ++i) {
      graph.vertices.push_back(fmt::format("{}.{}", layer, i));
      graph.edges.push_back({in, in + i});
      leaving.push_back({in + i, graph.target});
    }
    graph.vertices.push_back(layer == k / 2 ? "t" : std::to_string(layer));
  }
  graph.edges.insert(graph.edges.end(), leaving.begin(), leaving.end());
  return graph;
}

Graph grid(std::int64_t rows, std::int64_t columns) {
  Graph graph{.origin = fmt::format("the {} x {} grid", rows, columns)};
  if (rows < 2 || columns < 2) throw InputError(graph.origin + ": it must have at least 2 rows and 2 columns");
  check_edges(graph.origin, 2.0 * rows * columns - rows - columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const int here = graph.target = static_cast<int>(graph.vertices.size());
      graph.vertices.push_back(fmt::format("({}, {})", row, column));
      if (column + 1 < columns) graph.edges.push_back({here, here + 1});
      if (row + 1 < rows) graph.edges.push_back({here, static_cast<int>(here + columns)});
    }
  }
  return graph;
}

Graph read_graph(const std::filesystem::path& path) {
  const Toml file = Toml::read(path);
  file.allow_keys({"source", "target", "edges"});
  Graph graph{.origin = file.origin()};
  const std::vector<Toml>& edges = file.at("edges").array();
  check_edges(graph.origin, static_cast<double>(edges.size()));

  std::map<std::string, int> numbers;
  const auto vertex = [&](const Toml& name) {
    const auto [entry, added] = numbers.emplace(name.expression(), numbers.size());
    if (added) graph.vertices.push_back(entry->first);
    return entry->second;
  };
  for (const Toml& edge : edges) {
    if (!edge.is(Toml::Type::Array) || edge.array().size() != 2) {
      throw edge.error(R"(an edge must be a pair of vertices, such as ["s", "a"])");
    }
    graph.edges.push_back({vertex(edge.array()[0]), vertex(edge.array()[1])});
  }

  const auto end = [&](const std::string& key, const std::string& fallback) {
    const Toml* given = file.find(key);
    const std::string name = given ? given->expression() : fallback;
    if (numbers.contains(name)) return numbers.at(name);
    throw(given ? *given : file)
        .error(fmt::format("'{}' must be a vertex of some edge, but is '{}'{}", key, name, given ? "" : " by default"));
  };
  graph.source = end("source", "s");
  graph.target = end("target", "t");
  return graph;
}

}  // namespace regret::combinatorial
