#include "regretcheck/prover/search/cone.hpp"

#include <algorithm>
#include <cmath>

#include "regretcheck/support/deadline.hpp"

namespace regret {

// The first phase of the simplex method, on a dense table whose last row is the cost and last column the target.
std::optional<std::vector<std::size_t>> cone_support(const std::vector<std::vector<double>>& columns,
                                                     const std::vector<double>& target) {
  constexpr double kTiny = 1e-9;
  const std::size_t height = target.size(), width = columns.size();
  std::vector<std::vector<double>> table(height + 1, std::vector<double>(width + 1));
  std::vector<double>& cost = table.back();
  for (std::size_t i = 0; i < height; ++i) {
    for (std::size_t j = 0; j <= width; ++j)
      cost[j] += table[i][j] = std::copysign(1, target[i]) * (j < width ? columns[j][i] : target[i]);
  }
  std::vector<std::size_t> basis(height, width);
  for (std::size_t pivots = 0; cost[width] > kTiny; ++pivots) {
    checkpoint();
    const std::size_t in = std::max_element(cost.begin(), cost.end() - 1) - cost.begin();
    // The slack in the ratio prefers large pivots among the many ties.
    const auto ratio = [&](const std::vector<double>& row) {
      return row[in] > 100 * kTiny ? (std::max(row[width], 0.0) + 1e-14) / row[in] : HUGE_VAL;
    };
    const auto out = std::ranges::min_element(table.begin(), table.end() - 1, {}, ratio);
    if (cost[in] < kTiny || ratio(*out) == HUGE_VAL || pivots > 12 * height) return std::nullopt;
    basis[out - table.begin()] = in;
    const double pivot = (*out)[in];
    for (double& entry : *out) entry /= pivot;
    for (std::vector<double>& row : table) {
      const double scale = row[in];
      if (&row == &*out || scale == 0) continue;
      for (std::size_t j = 0; j <= width; ++j) row[j] -= scale * (*out)[j];
    }
  }
  std::vector<std::size_t> support;
  for (std::size_t i = 0; i < height; ++i) {
    if (basis[i] < width && table[i][width] > kTiny / 1000) support.push_back(basis[i]);
  }
  return support;
}

std::optional<std::vector<Rational>> span_weights(const std::vector<Poly>& columns, const Poly& target) {
  // Each row is a polynomial, with the weights of the columns that add up to it.
  using Row = std::pair<Poly, std::vector<Rational>>;
  std::map<Monomial, Row> echelon;
  const auto reduce = [&](Row& row) {
    while (!row.first.empty() && echelon.contains(row.first.begin()->first)) {
      const auto& [other, weights] = echelon.at(row.first.begin()->first);
      const Rational scale = -row.first.begin()->second / other.begin()->second;
      add_to(row.first, other, scale);
      for (std::size_t j = 0; j < weights.size(); ++j) {
        if (!weights[j].is_zero()) row.second[j] += scale * weights[j];
      }
    }
  };
  for (std::size_t j = 0; j < columns.size(); ++j) {
    checkpoint();
    Row row{columns[j], std::vector<Rational>(columns.size())};
    row.second[j] = 1;
    reduce(row);
    if (!row.first.empty()) echelon.emplace(Monomial(row.first.begin()->first), std::move(row));
  }
  Row rest{scaled(target, -1), std::vector<Rational>(columns.size())};
  reduce(rest);
  return rest.first.empty() ? std::optional(rest.second) : std::nullopt;
}

}  // namespace regret
