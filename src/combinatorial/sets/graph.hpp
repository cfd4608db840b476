// Directed graphs for the shortest path problem, as described: `paths` in action_set.hpp checks one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace regret::combinatorial {

inline constexpr std::int64_t kMaxEdges = 100'000;

struct Graph {
  struct Edge {
    int from = 0, to = 0;
  };

  std::string origin;                 ///< what errors call the graph
  std::vector<std::string> vertices;  ///< their names
  std::vector<Edge> edges;            ///< two may join the same vertices
  int source = 0, target = 0;
};

// Each throws `TooLarge` past `kMaxEdges`.

/// Figure 1: k/2 layers of n vertices. Edge jn + i leads to vertex i of layer j, and edge kn/2 + jn + i away from it.
Graph figure_one(std::int64_t k, std::int64_t n);
/// Section 5's grid of rows x columns vertices, with edges that go right and down, from one corner to the other.
Graph grid(std::int64_t rows, std::int64_t columns);
/// A TOML file with `edges = [["s", "a"], ...]`, and `source` and `target`, which are "s" and "t" by default.
Graph read_graph(const std::filesystem::path& path);

}  // namespace regret::combinatorial
