// Overlapping pieces cut the square into cells, on each of which their sum has one formula.
#pragma once

#include <functional>
#include <unordered_map>

#include "regretcheck/exact/interval.hpp"
#include "regretcheck/trade/analysis/real.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

/// The distinct ends of the pieces' ranges, with 0 and 1, in order.
class Axis {
 public:
  /// `sign(x, y)` is that of x - y. With symbolic ends it may be -1 or 1 where they are equal at some settings.
  using Order = std::function<int(const Expr&, const Expr&)>;

  Axis(const std::vector<Piece>& pieces, const std::vector<Range Piece::*>& sides, const Order& sign = order);

  std::size_t size() const { return points_.size(); }
  const Expr& operator[](std::size_t index) const { return points_[index]; }
  std::size_t index(const Expr& end) const { return indices_.at(end); }

 private:
  std::vector<Expr> points_;
  std::unordered_map<Expr, std::size_t> indices_;
};

/// A rectangle, segment or point, with the sum of the densities of the pieces of that shape that cover it.
struct Cell {
  Range seller, buyer;
  Expr density;
  std::vector<const Piece*> pieces;
};

/// Visits the cells in which `sign` times the density may exceed `to_beat`, which the visitor may raise, the most
/// promising first. The others are dropped wholesale, so n pieces seldom cost their n^2 cells.
void search_cells(const std::vector<Piece>& pieces, int sign, const Float& to_beat,
                  const std::function<void(const Cell&)>& visit, const Axis::Order& ends_order = order);

}  // namespace regret::trade
