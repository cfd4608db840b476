// Exact draws from an instance, by rejection. Each piece is cut into tiles with proved bounds on its density. The mass
// under the lower bound is accepted unseen, so a density is evaluated only for the thin layer between the bounds, and
// where a negative piece overlaps.
#pragma once

#include "regretcheck/sim/alias.hpp"
#include "regretcheck/sim/formula.hpp"
#include "regretcheck/trade/game/protocol.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

/// A part of one piece, and bounds on that piece's density there.
struct Tile {
  std::array<double, 2> from, to;  ///< the seller's, then the buyer's
  double size = 0;                 ///< area, length, or 1 for an atom
  double least = 0, most = 0;
  std::size_t piece = 0;
  bool contested = false;  ///< some piece may be negative here
};

/// Throws `InputError` if a density has no finite bound.
std::vector<Tile> cut_into_tiles(const Instance& instance);

class Sampler {
 public:
  explicit Sampler(const Instance& instance);

  /// Filling a span is the faster way to draw many.
  Valuations draw(Random& random) const;
  void fill(std::span<Valuations> batch, Random& random) const;

 private:
  struct Layer {
    Valuations corner, side;
    long doubtful = -1;  ///< the tile whose upper layer this is
  };
  struct Support {
    std::array<double, 2> from{1, 1}, to{0, 0};
    int shape = 0;  ///< densities add up only among pieces of one shape
    Formula density;
  };

  bool accepts(const Tile& tile, Valuations values, double u) const;

  std::vector<Tile> tiles_;
  std::vector<Support> supports_;
  std::vector<Layer> layers_;
  AliasTable table_;
};

/// Which of its two ranges are points, as two bits.
inline int shape_of(const Piece& piece) { return (piece.seller.is_point() ? 1 : 0) + (piece.buyer.is_point() ? 2 : 0); }

}  // namespace regret::trade
