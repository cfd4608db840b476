// Dense polynomials in one variable with rational coefficients, on FLINT.
#pragma once

#include <array>

#include "regretcheck/exact/rational.hpp"

namespace regret {

class Polynomial {
 public:
  Polynomial();  ///< zero
  /// coefficient * x^power
  explicit Polynomial(const Rational& coefficient, long power = 0);
  Polynomial(const Polynomial& other);
  Polynomial(Polynomial&& other) noexcept : Polynomial() { storage_.swap(other.storage_); }
  Polynomial& operator=(Polynomial other) noexcept;
  ~Polynomial();

  /// -1 for zero.
  long degree() const;
  /// The bits of the largest numerator over a common denominator, or of that denominator.
  long height() const;
  Rational operator[](long power) const;
  Rational operator()(const Rational& x) const;
  /// The `count` coefficients from that of x^first, as those of 1, x, ...
  Polynomial slice(long first, long count) const;
  /// The one that is 0 at 0.
  Polynomial antiderivative() const;

  Polynomial& operator+=(const Polynomial& other);
  friend Polynomial operator-(const Polynomial& x);
  friend Polynomial operator*(const Polynomial& x, const Polynomial& y);
  friend Polynomial pow(const Polynomial& base, unsigned long exponent);

  /// FLINT's `fmpq_poly_struct`, for the files of this folder.
  void* raw() { return storage_.data(); }
  const void* raw() const { return storage_.data(); }

 private:
  std::array<long, 4> storage_{};
};

}  // namespace regret
