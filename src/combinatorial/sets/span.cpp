// Fix for each node of the trellis one way in from the source and one way on to the sink. Any path is a sum and
// difference of those that follow the fixed ways up to and after one arc, so these few span the actions.
#include "regretcheck/combinatorial/sets/span.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "regretcheck/combinatorial/sets/trellis.hpp"
#include "regretcheck/combinatorial/weights/weights.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {

Span::Span(const ActionSet& set) {
  const Shape& shape = set.shape();
  if (shape.dimension > 4 * kMaxDenseRank || shape.rank > kMaxDenseRank) {
    throw TooLarge(
        fmt::format("projecting on the actions takes d at most {} and rank at most {}, but they are {} and {}",
                    4 * kMaxDenseRank, kMaxDenseRank, shape.dimension, shape.rank));
  }
  const Trellis trellis = set.trellis();
  struct WayIn {
    int tail = 0, arc = 0;
  };
  std::vector<WayIn> way_in(trellis.nodes());
  for (int node = 0; node < trellis.sink(); ++node) {
    for (int arc = trellis.first_arc[node]; arc < trellis.first_arc[node + 1]; ++arc) {
      way_in[trellis.arcs[arc].head] = {node, arc};
      if (std::ssize(orthonormal_) == shape.rank) return;
      checkpoint();
      std::vector<double> path(shape.dimension);
      const auto take = [&](int taken) {
        if (trellis.arcs[taken].coordinate != Trellis::kNoCoordinate) path[trellis.arcs[taken].coordinate] = 1;
        return trellis.arcs[taken].head;
      };
      for (int at = node; at != 0; at = way_in[at].tail) take(way_in[at].arc);
      for (int at = take(arc); at != trellis.sink();) at = take(trellis.first_arc[at]);
      add(std::move(path));
    }
  }
}

void Span::add(std::vector<double> vector) {
  for (int pass = 0; pass < 2; ++pass) {  // the second removes the rounding errors of the first
    const std::vector<double> known = project(vector);
    for (std::size_t i = 0; i < vector.size(); ++i) vector[i] -= known[i];
  }
  const double length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
  if (length < 1e-8) return;
  for (double& entry : vector) entry /= length;
  orthonormal_.push_back(std::move(vector));
}

std::vector<double> Span::project(const std::vector<double>& vector) const {
  std::vector<double> result(vector.size());
  for (const std::vector<double>& direction : orthonormal_) {
    const double along = std::inner_product(vector.begin(), vector.end(), direction.begin(), 0.0);
    for (std::size_t i = 0; i < vector.size(); ++i) result[i] += along * direction[i];
  }
  return result;
}

}  // namespace regret::combinatorial
