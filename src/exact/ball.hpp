// Rigorous real balls, on Arb: the result of an operation contains its value at every point of the operands.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "regretcheck/exact/rational.hpp"

namespace regret {

/// A midpoint, a radius and a working precision in bits; an operation uses the larger of its operands'. Where an
/// operand may lie outside a function's domain the result is not finite, and says nothing.
class Ball {
 public:
  Ball();
  Ball(const Rational& value, long bits);
  Ball(const Ball& other);
  Ball(Ball&& other) noexcept;
  Ball& operator=(Ball other) noexcept;
  ~Ball();

  static Ball pi(long bits);
  static Ball unknown(long bits);

  long bits() const { return bits_; }
  bool is_finite() const;
  /// Whether the radius is 0.
  bool is_exact() const;
  /// -1, 0 or 1 if every point has that sign.
  std::optional<int> sign() const;
  bool contains(const Rational& x) const;
  bool overlaps(const Ball& other) const;
  /// How many leading bits of the midpoint are certain.
  long accurate_bits() const;
  /// About log2 of the midpoint's magnitude; saturates at +-2^60.
  long magnitude() const;
  /// The midpoint, rounded.
  double to_double() const;
  /// The two ends, rounded outwards, if finite and within `kMaxExactBits`.
  std::optional<std::pair<Rational, Rational>> ends() const;
  /// `digits` significant digits within one unit in the last place of every point, if the ball is that narrow.
  std::optional<std::string> decimal(long digits) const;

  /// Arb's `arb_struct`, for the files of this folder.
  void* raw() { return storage_.data(); }
  const void* raw() const { return storage_.data(); }

 private:
  std::array<long, 6> storage_{};
  long bits_ = 2;
};

Ball operator-(const Ball& x);
Ball operator+(const Ball& x, const Ball& y);
Ball operator-(const Ball& x, const Ball& y);
Ball operator*(const Ball& x, const Ball& y);
Ball operator/(const Ball& x, const Ball& y);
Ball pow(const Ball& base, const Ball& exponent);
Ball min(const Ball& x, const Ball& y);
Ball max(const Ball& x, const Ball& y);
/// A ball that contains both.
Ball hull(const Ball& x, const Ball& y);
Ball abs(const Ball& x);
Ball ln(const Ball& x);
Ball exp(const Ball& x);
Ball sqrt(const Ball& x);
Ball floor(const Ball& x);
Ball ceil(const Ball& x);
/// The standard normal distribution function, with full relative accuracy in the lower tail.
Ball normal_cdf(const Ball& x);
/// Gamma(x + 1).
Ball factorial(const Ball& x);

}  // namespace regret
