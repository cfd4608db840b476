#pragma once

#include <span>
#include <vector>

namespace regret::combinatorial {

/// A different column for each row, of least total cost. `costs` is finite and goes row by row, and there are at least
/// as many columns as rows. Takes O(rows^2 columns).
std::vector<int> cheapest_assignment(std::span<const double> costs, int rows, int columns);

}  // namespace regret::combinatorial
