// Writing a vector as a combination of others with weights that are not negative.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "regretcheck/algebra/poly.hpp"

namespace regret {

/// The columns to which the simplex method gives a positive weight, or nothing if it finds no combination. This is
/// only a guess, being done in floating point.
std::optional<std::vector<std::size_t>> cone_support(const std::vector<std::vector<double>>& columns,
                                                     const std::vector<double>& target);

/// Exact weights of any sign, if `target` is in the span of `columns`.
std::optional<std::vector<Rational>> span_weights(const std::vector<Poly>& columns, const Poly& target);

}  // namespace regret
