// The few dense operations that a round needs. Matrices here have tens of rows, where a library's dispatch costs as
// much as its arithmetic, and Eigen would fix the instruction set when compiling.
#pragma once

#include <span>

#include "regretcheck/combinatorial/numeric/lanes.hpp"

namespace regret::combinatorial {

/// Zero at first. Rows and columns are padded to whole groups of lanes, as the vectors that go with it must be.
class SquareMatrix {
 public:
  explicit SquareMatrix(int size)
      : size_(size), stride_(padded(size)), entries_(static_cast<std::size_t>(stride_) * stride_) {}

  int size() const { return size_; }
  int stride() const { return stride_; }
  double* operator[](int row) { return entries_.data() + static_cast<std::size_t>(row) * stride_; }
  const double* operator[](int row) const { return entries_.data() + static_cast<std::size_t>(row) * stride_; }

 private:
  int size_, stride_;
  Aligned entries_;
};

/// Replaces each x <= 700 by exp(x).
void exponentiate(Aligned& values);
/// Moves `logarithms` so that the largest is 0, and sets `weights` to their exponentials.
void weigh(Aligned& logarithms, Aligned& weights);
/// y += scale x, on this many groups of lanes.
void add_multiple(double* y, double scale, const double* x, int groups);
double dot(const Aligned& x, const Aligned& y);
/// y = the sum of these rows of A.
void sum_rows(const SquareMatrix& a, std::span<const int> rows, Aligned& y);
/// y = A x and w = A z, and then A += scale y x^T, in one pass over A.
void multiply_and_update(SquareMatrix& a, const Aligned& x, const Aligned& z, double scale, Aligned& y, Aligned& w);
/// Replaces b by the solution of A v = b, where A is positive definite and given by its lower triangle. A is lost.
/// False if rounding errors made it look indefinite.
[[nodiscard]] bool solve_definite(SquareMatrix& a, Aligned& b);

}  // namespace regret::combinatorial
