// The Hungarian method: rows join one at a time, each by Dijkstra's shortest path to a free column. Prices on the rows
// and columns keep every reduced cost nonnegative, and that of an assigned pair zero.
#include "regretcheck/combinatorial/sets/assignment.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace regret::combinatorial {

std::vector<int> cheapest_assignment(std::span<const double> costs, int rows, int columns) {
  constexpr int kNone = -1;
  constexpr double kFar = std::numeric_limits<double>::infinity();
  // One buffer, since a learner calls this every round.
  std::vector<double> reals(rows + 2 * static_cast<std::size_t>(columns));
  std::vector<int> integers(3 * static_cast<std::size_t>(columns), kNone), column_of(rows, kNone);
  double *column_price = reals.data(), *distance = column_price + columns, *row_price = distance + columns;
  int *row_of = integers.data(), *reached_from = row_of + columns, *order = reached_from + columns;

  for (int joining = 0; joining < rows; ++joining) {
    std::fill_n(distance, columns, kFar);
    std::iota(order, order + columns, 0);
    int settled = 0;  // the columns at the front of `order`
    double reach = 0;
    for (int row = joining; row != kNone; row = row_of[order[settled++]]) {
      const double* cost = &costs[static_cast<std::size_t>(row) * columns];
      const double base = reach - row_price[row];
      int nearest = settled;
      reach = kFar;
      for (int i = settled; i < columns; ++i) {
        const int column = order[i];
        const double through = base + cost[column] - column_price[column];
        reached_from[column] += static_cast<int>(through < distance[column]) * (row - reached_from[column]);
        distance[column] = std::min(distance[column], through);
        nearest += static_cast<int>(distance[column] < reach) * (i - nearest);
        reach = std::min(reach, distance[column]);
      }
      std::swap(order[settled], order[nearest]);
    }
    row_price[joining] += reach;
    for (int i = 0; i + 1 < settled; ++i) {
      const int column = order[i];
      row_price[row_of[column]] += reach - distance[column];
      column_price[column] -= reach - distance[column];
    }
    for (int column = order[settled - 1]; column != kNone;) {
      row_of[column] = reached_from[column];
      std::swap(column, column_of[row_of[column]]);
    }
  }
  return column_of;
}

}  // namespace regret::combinatorial
