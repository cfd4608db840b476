// The sum of an instance's pieces as one function of s and b, so that its smoothness can be put to Coq.
#pragma once

#include <optional>

#include "regretcheck/algebra/facts.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

struct PointwisePeak {
  /// Defined on the whole plane. The rectangles are half open, all on the same sides, so each value is approached on a
  /// set with an area, and the greatest value is the essential supremum.
  Expr density;
  Expr seller, buyer;  ///< a point at which it is greatest
};

inline constexpr std::size_t kMostPointwisePieces = 16;

/// Looks for a corner at which the density is plainly `height`. There is none with an atom, a segment, a jump inside a
/// piece, or more than `kMostPointwisePieces`.
std::optional<PointwisePeak> corner_of_height(const std::vector<Piece>& pieces, const Expr& height, const Facts& facts);

}  // namespace regret::trade
