#include "regretcheck/trade/distribution/cells.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::trade {
namespace {

constexpr long kCellBits = 64;

// Indices on the two axes. A point's two are equal.
struct Footprint {
  std::array<std::size_t, 2> from, to;
};

struct Placed {
  const Piece* piece;
  Footprint tile;
  Interval bounds;  ///< on the signed density
};

struct Region {
  Footprint tile;
  std::vector<const Placed*> covering, crossing;  ///< the covering are only those that did not cover the parent
  Interval covered;                               ///< the sum of all that cover it
  Float ceiling;
};

Interval density_bounds(const Piece& piece) {
  const auto value = [](const Expr& e) {
    return e.is(Kind::Number) ? Interval(e.number(), kCellBits) : Interval(enclose(e, kCellBits));
  };
  if (piece.density.is_closed()) return value(piece.density);
  Evaluator<Interval> evaluator({kSeller, kBuyer}, kCellBits);
  const std::size_t density = evaluator.add(piece.density);
  evaluator.move_to(std::vector{hull(value(piece.seller.from), value(piece.seller.to)),
                                hull(value(piece.buyer.from), value(piece.buyer.to))});
  return evaluator[density];
}

// A k-d tree, cut at the median edge and never stored.
struct CellSearch {
  const std::array<Axis, 2>& axes;
  const Float& to_beat;
  const std::function<void(const Cell&)>& visit;
  std::vector<const Piece*> covering;

  static Region region(const Footprint& tile, const std::vector<const Placed*>& candidates, const Interval& covered) {
    Region result{.tile = tile, .covered = covered};
    Interval extra(0, kCellBits);
    for (const Placed* placed : candidates) {
      bool covers = true, meets = true;
      for (const int i : {0, 1}) {
        covers = covers && placed->tile.from[i] <= tile.from[i] && tile.to[i] <= placed->tile.to[i];
        meets = meets && (tile.from[i] == tile.to[i] ||
                          (placed->tile.from[i] < tile.to[i] && tile.from[i] < placed->tile.to[i]));
      }
      if (covers) result.covered = result.covered + placed->bounds;
      if (meets && !covers && placed->bounds.hi.sign() > 0) extra = extra + placed->bounds;
      if (meets) (covers ? result.covering : result.crossing).push_back(placed);
    }
    result.ceiling = (result.covered + extra).hi;
    return result;
  }

  static std::optional<std::size_t> median_edge(const Region& whole, int side) {
    std::vector<std::size_t> edges;
    for (const Placed* placed : whole.crossing) {
      if (placed->tile.from[side] > whole.tile.from[side]) edges.push_back(placed->tile.from[side]);
      if (placed->tile.to[side] < whole.tile.to[side]) edges.push_back(placed->tile.to[side]);
    }
    if (edges.empty()) return std::nullopt;
    const auto median = edges.begin() + std::ssize(edges) / 2;
    std::ranges::nth_element(edges, median);
    return *median;
  }

  void search(const Region& whole, int side) {
    checkpoint();
    if (!(to_beat < whole.ceiling)) return;
    for (const Placed* placed : whole.covering) covering.push_back(placed->piece);
    if (whole.crossing.empty()) {
      if (!covering.empty()) visit(cell(whole.tile));
    } else {
      std::optional<std::size_t> cut = median_edge(whole, side);
      if (!cut) cut = median_edge(whole, side = 1 - side);
      Footprint low = whole.tile, high = whole.tile;
      low.to[side] = high.from[side] = *cut;
      const Region first = region(low, whole.crossing, whole.covered),
                   second = region(high, whole.crossing, whole.covered);
      search(first.ceiling < second.ceiling ? second : first, 1 - side);
      search(first.ceiling < second.ceiling ? first : second, 1 - side);
    }
    covering.resize(covering.size() - whole.covering.size());
  }

  Cell cell(const Footprint& tile) const {
    std::vector<Expr> densities;
    densities.reserve(covering.size());
    for (const Piece* piece : covering) densities.push_back(piece->density);
    return {{axes[0][tile.from[0]], axes[0][tile.to[0]]},
            {axes[1][tile.from[1]], axes[1][tile.to[1]]},
            add(densities),
            covering};
  }
};

}  // namespace

Axis::Axis(const std::vector<Piece>& pieces, const std::vector<Range Piece::*>& sides, const Order& sign) {
  std::vector<Expr> ends;
  const auto note = [&](const Expr& end) {
    if (indices_.emplace(end, 0).second) ends.push_back(end);
  };
  note(0);
  note(1);
  for (const Piece& piece : pieces) {
    for (const auto side : sides) {
      note((piece.*side).from);
      note((piece.*side).to);
    }
  }
  std::ranges::stable_sort(ends, [&](const Expr& x, const Expr& y) { return sign(x, y) < 0; });
  for (const Expr& end : ends) {
    if (points_.empty() || sign(points_.back(), end) != 0) points_.push_back(end);
    indices_[end] = points_.size() - 1;
  }
}

void search_cells(const std::vector<Piece>& pieces, int sign, const Float& to_beat,
                  const std::function<void(const Cell&)>& visit, const Axis::Order& ends_order) {
  const std::array axes{Axis(pieces, {&Piece::seller}, ends_order), Axis(pieces, {&Piece::buyer}, ends_order)};
  // Rectangles are one layer. The segments along one line are another, and so are the atoms at one point.
  std::map<std::array<std::size_t, 4>, std::vector<Placed>> layers;
  for (const Piece& piece : pieces) {
    Footprint tile{};
    std::array<std::size_t, 4> layer{0, 0, axes[0].size() - 1, axes[1].size() - 1};
    bool empty = false;
    for (const int i : {0, 1}) {
      const Range& range = i == 0 ? piece.seller : piece.buyer;
      tile.from[i] = axes[i].index(range.from);
      tile.to[i] = axes[i].index(range.to);
      if (range.is_point()) layer[i] = layer[i + 2] = tile.from[i];
      empty = empty || (!range.is_point() && tile.from[i] >= tile.to[i]);
    }
    if (!empty) layers[layer].push_back({&piece, tile, sign > 0 ? density_bounds(piece) : -density_bounds(piece)});
  }
  for (const auto& [layer, members] : layers) {
    std::vector<const Placed*> all;
    for (const Placed& placed : members) all.push_back(&placed);
    const Footprint whole{{layer[0], layer[1]}, {layer[2], layer[3]}};
    CellSearch{axes, to_beat, visit}.search(CellSearch::region(whole, all, Interval(0, kCellBits)), 0);
  }
}

}  // namespace regret::trade
