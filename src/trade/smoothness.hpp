#pragma once

#include "regretcheck/trade/analysis/real.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

/// The largest sigma for which the instance is sigma-smooth: 1 over the greatest density, or 0 if an atom or a
/// segment has mass.
Real smoothness(const Instance& instance);

/// The integral of the pieces over the square.
Value total_mass(const Instance& instance);

}  // namespace regret::trade
