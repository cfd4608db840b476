// Theorem 6 for finite laws: simulating an outcome Y from one bit X and a seed, so that it has the right law in both of
// two scenarios. X is 1 with probability p in the first and q in the second.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "regretcheck/algebra/value.hpp"

namespace regret::trade {

inline bool is_negative(double x) { return x < 0; }
inline bool is_negative(const Rational& x) { return x < 0; }
inline bool is_negative(const Expr& x) { return compare(x, 0) < 0; }

template <class Number>
struct Coupling {
  /// mu_0 and mu_1: phi(x, U) is a draw from `given[x]`.
  std::array<std::vector<Number>, 2> given;
  /// If there is no phi, an outcome whose likelihood ratio is outside the bit's. `given` then means nothing.
  std::optional<std::size_t> violating;
};

/// `Number` is `Rational` or a closed `Expr`, for an exact answer, or `double`.
template <class Number>
Coupling<Number> couple(const Number& p, const Number& q, const std::vector<Number>& first,
                        const std::vector<Number>& second) {
  const auto differ = [](const Number& x, const Number& y) { return is_negative(x - y) || is_negative(y - x); };
  const bool informative = differ(p, q);
  Coupling<Number> coupling;
  for (std::size_t y = 0; y < first.size() && !coupling.violating; ++y) {
    // The only solution of (1 - p) mu_0 + p mu_1 = first and (1 - q) mu_0 + q mu_1 = second.
    const Number slope = informative ? (second[y] - first[y]) / (q - p) : Number(0);
    coupling.given[0].push_back(first[y] - p * slope);
    coupling.given[1].push_back(first[y] + (1 - p) * slope);
    if (informative ? is_negative(coupling.given[0][y]) || is_negative(coupling.given[1][y])
                    : differ(first[y], second[y])) {
      coupling.violating = y;
    }
  }
  return coupling;
}

}  // namespace regret::trade
