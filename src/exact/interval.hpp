// Intervals with their own two ends, which may be infinite: what a wide range needs, where a ball is loose.
#pragma once

#include <array>

#include "regretcheck/exact/ball.hpp"

namespace regret {

/// A binary floating-point number of any exponent, or +-infinity.
class Float {
 public:
  Float() = default;
  Float(const Float& other);
  Float(Float&& other) noexcept { storage_.swap(other.storage_); }
  Float& operator=(Float other) noexcept;
  ~Float();

  static Float infinity(int sign);

  int sign() const;
  bool is_finite() const;
  /// If finite and within `kMaxExactBits`.
  std::optional<Rational> rational() const;
  Ball ball(long bits) const;
  bool operator<(const Float& other) const;

  /// Arb's `arf_struct`, for the files of this folder.
  void* raw() { return storage_.data(); }
  const void* raw() const { return storage_.data(); }

 private:
  std::array<long, 4> storage_{};
};

/// The result of an operation contains its value at every point of the operands where it is defined.
struct Interval {
  Float lo, hi;
  long bits = 2;
  /// Whether every operation that led here was defined and infinitely differentiable on the whole of its operands.
  bool smooth = true;

  Interval() = default;
  Interval(Float lo, Float hi, long bits, bool smooth = true);
  Interval(const Rational& value, long bits);
  /// The whole line, and not smooth, if the ball is not finite.
  explicit Interval(const Ball& ball);

  static Interval unknown(long bits);
  static Interval pi(long bits) { return Interval(Ball::pi(bits)); }

  bool is_point() const { return !(lo < hi); }
  /// Not finite if an end is not.
  Ball ball() const { return hull(lo.ball(bits), hi.ball(bits)); }
};

Interval operator-(const Interval& x);
Interval operator+(const Interval& x, const Interval& y);
Interval operator-(const Interval& x, const Interval& y);
Interval operator*(const Interval& x, const Interval& y);
Interval operator/(const Interval& x, const Interval& y);
Interval pow(const Interval& base, const Interval& exponent);
Interval min(const Interval& x, const Interval& y);
Interval max(const Interval& x, const Interval& y);
Interval hull(const Interval& x, const Interval& y);
/// The common part of two enclosures of one quantity; as smooth as the first.
Interval meet(const Interval& x, const Interval& y);
Interval abs(const Interval& x);
Interval ln(const Interval& x);
Interval exp(const Interval& x);
Interval sqrt(const Interval& x);
Interval floor(const Interval& x);
Interval ceil(const Interval& x);
Interval step(const Interval& x);
Interval normal_cdf(const Interval& x);
/// Over the natural numbers in x.
Interval factorial(const Interval& x);

}  // namespace regret
