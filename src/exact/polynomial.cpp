#include "regretcheck/exact/polynomial.hpp"

#include <algorithm>

#include "regretcheck/exact/arb.hpp"

// After GMP, whose types it then knows.
#include <flint/fmpq_poly.h>
#include <flint/fmpz_vec.h>

namespace regret {
namespace {

fmpq_poly_struct* poly(Polynomial& x) { return static_cast<fmpq_poly_struct*>(x.raw()); }
const fmpq_poly_struct* poly(const Polynomial& x) { return static_cast<const fmpq_poly_struct*>(x.raw()); }

}  // namespace

static_assert(sizeof(fmpq_poly_struct) == sizeof(std::array<long, 4>));

Polynomial::Polynomial() { fmpq_poly_init(poly(*this)); }

Polynomial::Polynomial(const Rational& coefficient, long power) : Polynomial() {
  free_caches_at_thread_exit();
  fmpq_poly_set_coeff_fmpq(poly(*this), power, Fmpq(coefficient));
}

Polynomial::Polynomial(const Polynomial& other) : Polynomial() { fmpq_poly_set(poly(*this), poly(other)); }
Polynomial::~Polynomial() { fmpq_poly_clear(poly(*this)); }

Polynomial& Polynomial::operator=(Polynomial other) noexcept {
  storage_.swap(other.storage_);
  return *this;
}

long Polynomial::degree() const { return fmpq_poly_degree(poly(*this)); }

long Polynomial::height() const {
  const fmpq_poly_struct* f = poly(*this);
  return std::max<long>(std::abs(_fmpz_vec_max_bits(f->coeffs, f->length)), static_cast<long>(fmpz_bits(f->den)));
}

Rational Polynomial::operator[](long power) const {
  Fmpq coefficient;
  fmpq_poly_get_coeff_fmpq(coefficient, poly(*this), power);
  return coefficient.rational();
}

Rational Polynomial::operator()(const Rational& x) const {
  Fmpq value;
  fmpq_poly_evaluate_fmpq(value, poly(*this), Fmpq(x));
  return value.rational();
}

Polynomial Polynomial::slice(long first, long count) const {
  const fmpq_poly_struct* f = poly(*this);
  const long length = std::clamp(f->length - first, 0L, count);
  Polynomial part;
  if (length == 0) return part;
  fmpq_poly_fit_length(poly(part), length);
  _fmpz_vec_set(poly(part)->coeffs, f->coeffs + first, length);
  fmpz_set(poly(part)->den, f->den);
  _fmpq_poly_set_length(poly(part), length);
  fmpq_poly_canonicalise(poly(part));
  return part;
}

Polynomial Polynomial::antiderivative() const {
  Polynomial result;
  fmpq_poly_integral(poly(result), poly(*this));
  return result;
}

Polynomial& Polynomial::operator+=(const Polynomial& other) {
  fmpq_poly_add(poly(*this), poly(*this), poly(other));
  return *this;
}

Polynomial operator-(const Polynomial& x) {
  Polynomial negative;
  fmpq_poly_neg(poly(negative), poly(x));
  return negative;
}

Polynomial operator*(const Polynomial& x, const Polynomial& y) {
  Polynomial product;
  fmpq_poly_mul(poly(product), poly(x), poly(y));
  return product;
}

Polynomial pow(const Polynomial& base, unsigned long exponent) {
  // FLINT would work out the binomial coefficients of (0 + x)^n.
  long lowest = 0;
  while (lowest < base.degree() && fmpz_is_zero(poly(base)->coeffs + lowest) != 0) ++lowest;
  Polynomial power;
  fmpq_poly_pow(poly(power), poly(base.slice(lowest, base.degree() + 1)), exponent);
  fmpq_poly_shift_left(poly(power), poly(power), lowest * static_cast<long>(exponent));
  return power;
}

}  // namespace regret
