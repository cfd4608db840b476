#include "regretcheck/combinatorial/numeric/dense.hpp"

#include <algorithm>

namespace regret::combinatorial {
namespace {

[[gnu::always_inline]] inline void four_totals(const Lanes& a, const Lanes& b, const Lanes& c, const Lanes& d,
                                               double* totals) {
  const Lanes ab = Lanes{a[0], b[0], a[2], b[2]} + Lanes{a[1], b[1], a[3], b[3]};
  const Lanes cd = Lanes{c[0], d[0], c[2], d[2]} + Lanes{c[1], d[1], c[3], d[3]};
  *lanes(totals) = Lanes{ab[0], ab[1], cd[0], cd[1]} + Lanes{ab[2], ab[3], cd[2], cd[3]};
}

}  // namespace

REGRETCHECK_VECTORISED void exponentiate(Aligned& values) {
  Lanes* group = lanes(values.data());
  for (const Lanes* end = group + values.size() / kLanes; group != end; ++group) exponentiate(*group);
}

REGRETCHECK_VECTORISED void weigh(Aligned& logarithms, Aligned& weights) {
  const std::size_t count = logarithms.size() / kLanes;
  Lanes *from = lanes(logarithms.data()), *to = lanes(weights.data()), tops = from[0];
  for (std::size_t i = 1; i < count; ++i) tops = tops < from[i] ? from[i] : tops;
  const double top = std::max({tops[0], tops[1], tops[2], tops[3]});
  for (std::size_t i = 0; i < count; ++i) {
    Lanes weight = from[i] -= top;
    exponentiate(weight);
    to[i] = weight;
  }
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
  sum_terms(lanes(y.data()), nullptr, groups(a.size()), static_cast<int>(rows.size()),
            [&](int i) { return Term{1, lanes(a[rows[i]])}; });
}

// Four rows at a time, whose sums do not wait for each other.
REGRETCHECK_VECTORISED void multiply_and_update(SquareMatrix& a, const Aligned& x, const Aligned& z, double scale,
                                                Aligned& y, Aligned& w) {
  const int width = groups(a.size());
  const Lanes *xs = lanes(x.data()), *zs = lanes(z.data());
  for (int row = 0; row < a.size(); row += kLanes) {
    Lanes *first = lanes(a[row]), *second = first + width, *third = second + width, *fourth = third + width;
    Lanes y0{}, y1{}, y2{}, y3{}, w0{}, w1{}, w2{}, w3{};
    for (int i = 0; i < width; ++i) {
      y0 += first[i] * xs[i];
      w0 += first[i] * zs[i];
      y1 += second[i] * xs[i];
      w1 += second[i] * zs[i];
      y2 += third[i] * xs[i];
      w2 += third[i] * zs[i];
      y3 += fourth[i] * xs[i];
      w3 += fourth[i] * zs[i];
    }
    four_totals(y0, y1, y2, y3, &y[row]);
    four_totals(w0, w1, w2, w3, &w[row]);
    const Lanes scales = scale * *lanes(&y[row]);
    for (int i = 0; i < width; ++i) {
      const Lanes entry = xs[i];
      first[i] += scales[0] * entry;
      second[i] += scales[1] * entry;
      third[i] += scales[2] * entry;
      fourth[i] += scales[3] * entry;
    }
  }
}

// Gaussian elimination from the last row up, which touches only the starts of rows. Each row takes all its updates at
// once. Going by whole groups of lanes spills into the upper triangle, which no result depends on.
REGRETCHECK_VECTORISED bool solve_definite(SquareMatrix& a, Aligned& b) {
  const int last = a.size() - 1;
  const std::ptrdiff_t stride = a.stride();
  Aligned storage(stride);
  double *inverse_pivot = storage.data(), *entries = a[0], *right = b.data();
  for (int row = last; row >= 0; --row) {
    double* own = entries + row * stride;
    sum_terms(lanes(own), lanes(own), groups(row + 1), last - row, [=](int i) {
      const double* later = entries + (last - i) * stride;
      return Term{-later[row] * inverse_pivot[last - i], lanes(later)};
    });
    if (!(own[row] > 0)) return false;
    inverse_pivot[row] = 1 / own[row];
    const double scale = right[row] * inverse_pivot[row];
    for (int group = 0; group < row / kLanes; ++group) lanes(right)[group] -= scale * lanes(own)[group];
    for (int column = row / kLanes * kLanes; column < row; ++column) right[column] -= scale * own[column];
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
