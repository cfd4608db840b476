// Expected GFT as a function of one price: its piecewise closed form, its maximum and its maximisers.
#pragma once

#include <vector>

#include "regretcheck/trade/analysis/real.hpp"
#include "regretcheck/trade/gft.hpp"

namespace regret::trade {

/// The variable of a curve's formulas.
inline constexpr const char* kPrice = "p";

/// A formula in p, and the prices at which it holds. An end is left out only where an atom or a segment makes the
/// curve jump. A density with no closed form leaves an `integral` in the formula.
struct Arc {
  Expr from, to, formula;
  bool includes_from = true, includes_to = true;
};

/// One price, or a plateau.
struct Maximiser {
  Real from, to;
};

/// Since ties trade the curve is upper semicontinuous, so the maximum is always attained.
struct Maximum {
  Real value;
  std::vector<Maximiser> at;  ///< from left to right
  /// False if `at` lists several whose values could be neither told apart nor proved equal. `value` is right even so.
  bool ties_proved = true;
};

/// The arcs that cover [0, 1], from left to right. Takes time n log n in the number of pieces.
std::vector<Arc> gft_curve(const Instance& instance, Objective objective = Objective::Surplus);

/// Throws `Undecided` if a formula is too flat at its top for the maximisers to be isolated.
Maximum maximum(const std::vector<Arc>& curve);

/// The benchmark of regret: the greatest expected GFT of any fixed prices, which one price attains (Observation 1).
inline Maximum max_gft(const Instance& instance) { return maximum(gft_curve(instance)); }

}  // namespace regret::trade
