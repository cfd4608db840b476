#include "regretcheck/trade/smoothness.hpp"

#include <algorithm>

#include "regretcheck/trade/analysis/integrate.hpp"
#include "regretcheck/trade/analysis/summit.hpp"
#include "regretcheck/trade/distribution/cells.hpp"

namespace regret::trade {

Real smoothness(const Instance& instance) {
  std::vector<Piece> rectangles, others;
  for (const Piece& piece : instance.pieces) (piece.is_rectangle() ? rectangles : others).push_back(piece);
  if (order(quadrant_integral(others, 1), 0) > 0) return Expr(0);
  Real top = Expr(0);
  Float to_beat;
  search_cells(rectangles, 1, to_beat, [&](const Cell& cell) {
    top = max(top, summit(cell.density, cell.seller, cell.buyer));
    to_beat = std::max(to_beat, Interval(top.ball(64)).lo);
  });
  return reciprocal(top);
}

Value total_mass(const Instance& instance) { return Value(quadrant_integral(instance.pieces, 1)); }

}  // namespace regret::trade
