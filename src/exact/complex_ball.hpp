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
ComplexBall times_i(const ComplexBall& x);
/// An exact number that is at least the modulus of every point.
Ball abs_bound(const ComplexBall& x);

/// At a real ball it encloses a function; at any other it is non-finite unless that extends holomorphically there.
using Integrand = std::function<ComplexBall(const ComplexBall&)>;

/// Encloses the real part of the integral of f between two real limits, aiming at a relative error of 2^-goal or an
/// absolute one of 2^(scale - goal). What f throws is passed on.
Ball integrate(const Integrand& f, const Ball& from, const Ball& to, long goal, long bits, long scale = 0);

}  // namespace regret
