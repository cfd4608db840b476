#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <queue>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/game/sampler.hpp"

namespace regret::trade {
namespace {

constexpr long kTileBits = 53;
constexpr double kWantedSlack = 0.01;  // the share of draws that evaluate a density
constexpr std::size_t kMaxCuts = 20'000;

double slack_of(const Tile& tile) {
  return std::isfinite(tile.most - tile.least) ? (tile.most - tile.least) * tile.size : 1e9;
}

std::array<Tile, 2> cut_tile(const Tile& tile, int axis, double at) {
  std::array<Tile, 2> halves{tile, tile};
  halves[0].to[axis] = halves[1].from[axis] = at;
  for (Tile& half : halves) half.size *= (half.to[axis] - half.from[axis]) / (tile.to[axis] - tile.from[axis]);
  return halves;
}

Tile whole_tile(const Instance& instance, std::size_t index) {
  const Piece& piece = instance.pieces[index];
  const auto rounded = [](const Expr& e) { return Value(e).to_double(); };
  const auto length = [&](const Range& range) { return range.is_point() ? 1 : rounded(range.to - range.from); };
  const double density = piece.density.is_closed() ? rounded(piece.density) : NAN;
  return {.from = {rounded(piece.seller.from), rounded(piece.buyer.from)},
          .to = {rounded(piece.seller.to), rounded(piece.buyer.to)},
          .size = length(piece.seller) * length(piece.buyer),
          .least = density,
          .most = density,
          .piece = index};
}

/// Halves the tile with the most mass between its bounds until little is left.
std::vector<Tile> bounded_tiles(const Instance& instance) {
  Evaluator<Interval> evaluator({kSeller, kBuyer}, kTileBits);
  const auto less_slack = [](const Tile& x, const Tile& y) { return slack_of(x) < slack_of(y); };
  std::priority_queue<Tile, std::vector<Tile>, decltype(less_slack)> loose(less_slack);
  double slack = 0;
  const auto add_loose = [&](Tile tile) {
    const auto side = [&](int axis) {
      return hull(Interval(Rational(tile.from[axis]), kTileBits), Interval(Rational(tile.to[axis]), kTileBits));
    };
    const std::size_t density = evaluator.add(instance.pieces[tile.piece].density);
    evaluator.move_to(std::array{side(0), side(1)});
    const Interval& range = evaluator[density];
    tile.least = range.lo.is_finite() ? range.lo.ball(kTileBits).to_double() : -HUGE_VAL;
    tile.most = range.hi.is_finite() ? range.hi.ball(kTileBits).to_double() : HUGE_VAL;
    slack += slack_of(tile);
    loose.push(tile);
  };

  std::vector<Tile> tiles;
  for (std::size_t index = 0; index < instance.pieces.size(); ++index) {
    const Tile tile = whole_tile(instance, index);
    std::isnan(tile.most) ? add_loose(tile) : tiles.push_back(tile);
  }
  for (std::size_t cuts = 0; cuts < kMaxCuts && slack > kWantedSlack; ++cuts) {
    const Tile tile = loose.top();
    const Expr& density = instance.pieces[tile.piece].density;
    const bool wide = tile.to[0] - tile.from[0] >= tile.to[1] - tile.from[1];
    const int axis = density.depends_on(kSeller) && (wide || !density.depends_on(kBuyer)) ? 0 : 1;
    const double middle = std::midpoint(tile.from[axis], tile.to[axis]);
    if (middle == tile.from[axis] || middle == tile.to[axis]) break;
    loose.pop();
    slack -= slack_of(tile);
    for (const Tile& half : cut_tile(tile, axis, middle)) add_loose(half);
  }
  for (; !loose.empty(); loose.pop()) tiles.push_back(loose.top());
  return tiles;
}

bool tiles_overlap(const Tile& x, const Tile& y) {
  const auto along = [&](int axis) {
    const double from = std::max(x.from[axis], y.from[axis]);
    const double to = std::min(x.to[axis], y.to[axis]);
    return from < to || (from == to && x.from[axis] == x.to[axis]);
  };
  return along(0) && along(1);
}

/// Marks the part of `tiles[index]` that lies in `negative`, after moving the rest to new tiles.
void contest(std::vector<Tile>& tiles, std::size_t index, const Tile& negative) {
  for (const int axis : {0, 1}) {
    for (const int kept : {1, 0}) {
      const double at = kept == 1 ? negative.from[axis] : negative.to[axis];
      if (at <= tiles[index].from[axis] || at >= tiles[index].to[axis]) continue;
      const std::array<Tile, 2> halves = cut_tile(tiles[index], axis, at);
      tiles[index] = halves[kept];
      tiles.push_back(halves[1 - kept]);
    }
  }
  tiles[index].contested = true;
}

}  // namespace

std::vector<Tile> cut_into_tiles(const Instance& instance) {
  std::vector<Tile> tiles = bounded_tiles(instance);
  std::vector<Tile> negatives;
  for (const Tile& tile : tiles) {
    if (!std::isfinite(tile.most)) {
      throw InputError(
          fmt::format("{}: a density must be bounded to be sampled, but no bound was found near s = {:.6g}, b = {:.6g}",
                      instance.pieces[tile.piece].place, tile.from[0], tile.from[1]));
    }
    if (tile.least < 0) negatives.push_back(tile);
  }
  for (const Tile& negative : negatives) {
    checkpoint();
    const int shape = shape_of(instance.pieces[negative.piece]);
    for (std::size_t index = 0, count = tiles.size(); index < count; ++index) {
      const Tile& tile = tiles[index];
      if (!tile.contested && tiles_overlap(tile, negative) && shape_of(instance.pieces[tile.piece]) == shape) {
        contest(tiles, index, negative);
      }
    }
  }
  return tiles;
}

}  // namespace regret::trade
