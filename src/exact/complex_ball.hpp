// Complex balls and Arb's integrator, which bounds its error by the size of the integrand off the real line.
#pragma once

#include <array>
#include <functional>

#include "regretcheck/exact/ball.hpp"

namespace regret {

/// A rectangle in the complex plane. An operation is finite only where it is holomorphic on the whole of its operands.
class ComplexBall {
 public:
  ComplexBall() = default;
  ComplexBall(const Ball& real);
  ComplexBall(const ComplexBall& other);
  ComplexBall(ComplexBall&& other) noexcept : bits_(other.bits_) { storage_.swap(other.storage_); }
  ComplexBall& operator=(ComplexBall other) noexcept;
  ~ComplexBall();

  long bits() const { return bits_; }
  bool is_finite() const;
  /// Whether the imaginary part is exactly 0.
  bool is_real() const;
  Ball real() const;
  /// About -log2 of the real part's radius, from 0 to `bits()`.
  long known_bits() const;

  /// Arb's `acb_struct`, for the files of this folder.
  void* raw() { return storage_.data(); }
  const void* raw() const { return storage_.data(); }
  static ComplexBall zero(long bits);

 private:
  std::array<long, 12> storage_{};
  long bits_ = 2;
};

ComplexBall operator-(const ComplexBall& x);
ComplexBall operator+(const ComplexBall& x, const ComplexBall& y);
ComplexBall operator-(const ComplexBall& x, const ComplexBall& y);
ComplexBall operator*(const ComplexBall& x, const ComplexBall& y);
ComplexBall operator/(const ComplexBall& x, const ComplexBall& y);
ComplexBall pow(const ComplexBall& base, const ComplexBall& exponent);
ComplexBall exp(const ComplexBall& x);
ComplexBall ln(const ComplexBall& x);
ComplexBall sqrt(const ComplexBall& x);
ComplexBall normal_cdf(const ComplexBall& x);

/// Encloses the integral of f between two real limits, aiming at an error of 2^-goal. At a real ball f must enclose the
/// integrand; at any other it must be non-finite unless holomorphic there. What f throws is passed on.
Ball integrate(const std::function<ComplexBall(const ComplexBall&)>& f, const Ball& from, const Ball& to, long goal,
               long bits);

}  // namespace regret
