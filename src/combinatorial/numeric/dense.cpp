#include "regretcheck/combinatorial/numeric/dense.hpp"

namespace regret::combinatorial {
namespace {

/// The products of x with four consecutive rows, whose sums do not wait for each other.
[[gnu::always_inline]] inline void four_products(const Lanes* rows, int width, const Lanes* x, double* products) {
  const Lanes *first = rows, *second = first + width, *third = second + width, *fourth = third + width;
  Lanes a{}, b{}, c{}, d{};
  for (int i = 0; i < width; ++i) {
    a += first[i] * x[i];
    b += second[i] * x[i];
    c += third[i] * x[i];
    d += fourth[i] * x[i];
  }
  const Lanes ab = Lanes{a[0], b[0], a[2], b[2]} + Lanes{a[1], b[1], a[3], b[3]};
  const Lanes cd = Lanes{c[0], d[0], c[2], d[2]} + Lanes{c[1], d[1], c[3], d[3]};
  *lanes(products) = Lanes{ab[0], ab[1], cd[0], cd[1]} + Lanes{ab[2], ab[3], cd[2], cd[3]};
}

/// Adds a multiple of x to each of four consecutive rows, in their first `count` groups.
[[gnu::always_inline]] inline void four_updates(Lanes* rows, int width, const Lanes& scales, const Lanes* x,
                                                int count) {
  Lanes *first = rows, *second = first + width, *third = second + width, *fourth = third + width;
  const double a = scales[0], b = scales[1], c = scales[2], d = scales[3];
  for (int i = 0; i < count; ++i) {
    const Lanes entry = x[i];
    first[i] += a * entry;
    second[i] += b * entry;
    third[i] += c * entry;
    fourth[i] += d * entry;
  }
}

}  // namespace

REGRETCHECK_VECTORISED void exponentiate(Aligned& values) {
  Lanes* group = lanes(values.data());
  for (const Lanes* end = group + values.size() / kLanes; group != end; ++group) exponentiate(*group);
}

REGRETCHECK_VECTORISED void add_multiple(double* y, double scale, const double* x, int groups) {
  for (int i = 0; i < groups; ++i) lanes(y)[i] += scale * lanes(x)[i];
}

REGRETCHECK_VECTORISED double dot(const Aligned& x, const Aligned& y) {
  Lanes sum{};
  for (std::size_t i = 0; i < x.size(); i += kLanes) sum += *lanes(&x[i]) * *lanes(&y[i]);
  return total(sum);
}

REGRETCHECK_VECTORISED void sum_rows(const SquareMatrix& a, std::span<const int> rows, Aligned& y) {
  for (int group = 0; group < groups(a.size()); ++group) {
    Lanes sum{};
    for (const int row : rows) sum += lanes(a[row])[group];
    lanes(y.data())[group] = sum;
  }
}

REGRETCHECK_VECTORISED void multiply(const SquareMatrix& a, const Aligned& x, Aligned& y) {
  const int width = groups(a.size());
  for (int row = 0; row < a.size(); row += kLanes) four_products(lanes(a[row]), width, lanes(x.data()), &y[row]);
}

REGRETCHECK_VECTORISED void multiply_and_update(SquareMatrix& a, const Aligned& x, double scale, Aligned& y) {
  const int width = groups(a.size());
  for (int row = 0; row < a.size(); row += kLanes) {
    four_products(lanes(a[row]), width, lanes(x.data()), &y[row]);
    const Lanes scales = scale * *lanes(&y[row]);
    four_updates(lanes(a[row]), width, scales, lanes(x.data()), width);
  }
}

// Gaussian elimination from the last row up, which touches only the starts of rows. Going by whole groups of lanes
// spills into the upper triangle, which no result depends on.
REGRETCHECK_VECTORISED bool solve_definite(SquareMatrix& a, Aligned& b) {
  const int width = groups(a.size());
  Aligned inverse_pivot(a.stride());
  for (int last = a.size() - 1; last >= 0; --last) {
    double* pivot_row = a[last];
    if (!(pivot_row[last] > 0)) return false;
    inverse_pivot[last] = 1 / pivot_row[last];
    const Lanes* source = lanes(pivot_row);
    const double scale = -inverse_pivot[last], right = b[last];
    for (int group = groups(last) - 1; group >= 0; --group) {
      const Lanes row = Lanes{0, 1, 2, 3} + static_cast<double>(group * kLanes);
      const Lanes factors = row < static_cast<double>(last) ? scale * source[group] : Lanes{};
      lanes(b.data())[group] += right * factors;
      four_updates(lanes(a[group * kLanes]), width, factors, source, group + 1);
    }
  }
  for (int row = 0; row < a.size(); ++row) {
    Lanes sum{};
    for (int group = 0; group < row / kLanes; ++group) sum += lanes(a[row])[group] * lanes(b.data())[group];
    double rest = b[row] - total(sum);
    for (int column = row / kLanes * kLanes; column < row; ++column) rest -= a[row][column] * b[column];
    b[row] = rest * inverse_pivot[row];
  }
  return true;
}

}  // namespace regret::combinatorial
