// FLINT factors; the roots of each factor are then isolated by Descartes' rule of signs and refined by Newton's method.
#include "regretcheck/exact/roots.hpp"

#include <algorithm>

#include "regretcheck/exact/arb.hpp"
#include "regretcheck/support/deadline.hpp"

// After GMP, whose types it then knows.
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

namespace regret {
namespace {

using Coefficients = std::vector<Rational>;

class FlintPolynomial {
 public:
  explicit FlintPolynomial(const Coefficients& coefficients) {
    fmpz_poly_init(value_);
    Integer common = 1;
    for (const Rational& coefficient : coefficients) common = lcm(common, denominator(coefficient));
    long power = 0;
    for (const Rational& coefficient : coefficients) {
      fmpz_poly_set_coeff_fmpz(value_, power++, Fmpz(numerator(coefficient * common)));
    }
  }
  FlintPolynomial(const FlintPolynomial&) = delete;
  FlintPolynomial& operator=(const FlintPolynomial&) = delete;
  ~FlintPolynomial() { fmpz_poly_clear(value_); }

  fmpz_poly_struct* get() { return value_; }

 private:
  fmpz_poly_t value_;
};

std::vector<Coefficients> distinct_factors(const Coefficients& coefficients) {
  free_caches_at_thread_exit();
  fmpz_poly_factor_t factors;
  fmpz_poly_factor_init(factors);
  fmpz_poly_factor(factors, FlintPolynomial(coefficients).get());
  std::vector<Coefficients> result(factors->num);
  for (long i = 0; i < factors->num; ++i) {
    for (long k = 0; k < factors->p[i].length; ++k) result[i].emplace_back(to_integer(factors->p[i].coeffs + k));
  }
  fmpz_poly_factor_clear(factors);
  return result;
}

// f(x) becomes f(ratio x), up to a positive factor.
void stretch(fmpz_poly_struct* f, const Rational& ratio) {
  Integer power = pow(denominator(ratio), static_cast<unsigned>(f->length));
  for (long k = 0; k < f->length; ++k, power = power / denominator(ratio) * numerator(ratio)) {
    fmpz_mul(f->coeffs + k, f->coeffs + k, Fmpz(power));
  }
}

// At least the number of roots in (lo, hi), and equal to it if 0 or 1: the sign changes once that is mapped to (0,
// inf).
int descartes_bound(const Coefficients& polynomial, const Rational& lo, const Rational& hi) {
  FlintPolynomial mapped(polynomial);
  fmpz_poly_struct* f = mapped.get();
  stretch(f, Rational(1) / denominator(lo));
  fmpz_poly_taylor_shift(f, f, Fmpz(numerator(lo)));
  stretch(f, (hi - lo) * denominator(lo));
  fmpz_poly_reverse(f, f, f->length);
  fmpz_poly_taylor_shift(f, f, Fmpz(Integer(1)));
  int changes = 0, last = 0;
  for (long k = 0; k < f->length; ++k) {
    const int sign = fmpz_sgn(f->coeffs + k);
    if (sign * last < 0) ++changes;
    if (sign != 0) last = sign;
  }
  return changes;
}

// An irreducible polynomial of degree 2 or more has no rational root, so none falls on a cut.
void isolate(const Coefficients& polynomial, const Rational& from, const Rational& to, std::vector<RealRoot>& roots) {
  for (std::vector<std::pair<Rational, Rational>> pending{{from, to}}; !pending.empty();) {
    checkpoint();
    const auto [lo, hi] = pending.back();
    pending.pop_back();
    const int bound = descartes_bound(polynomial, lo, hi);
    if (bound == 1) roots.push_back({polynomial, lo, hi});
    if (bound <= 1) continue;
    pending.emplace_back(lo, (lo + hi) / 2);
    pending.emplace_back((lo + hi) / 2, hi);
  }
}

// The value and the slope, by Horner's rule.
std::pair<Ball, Ball> value_and_slope(const Coefficients& polynomial, const Ball& x) {
  Ball value(0, x.bits()), slope(0, x.bits());
  for (std::size_t k = polynomial.size(); k-- > 0;) {
    slope = slope * x + value;
    value = value * x + Ball(polynomial[k], x.bits());
  }
  return {value, slope};
}

int sign_at(const Coefficients& polynomial, const Rational& x, long bits) {
  for (;; bits *= 2) {
    if (const auto sign = value_and_slope(polynomial, Ball(x, bits)).first.sign()) return *sign;
  }
}

}  // namespace

Ball RealRoot::ball(long bits) const {
  const long working = bits + 64 + 4 * static_cast<long>(polynomial.size());
  const Rational tolerance = Rational(1) / pow(Integer(2), static_cast<unsigned>(bits));
  Rational left = lo, right = hi;
  const int sign_on_left = lo == hi ? 0 : sign_at(polynomial, lo, working);
  while (right - left > tolerance) {
    checkpoint();
    const Rational middle = (left + right) / 2;
    const Ball centre(middle, working);
    const Ball slope = value_and_slope(polynomial, hull(Ball(left, working), Ball(right, working))).second;
    (sign_at(polynomial, middle, working) == sign_on_left ? left : right) = middle;
    if (const auto step = (centre - value_and_slope(polynomial, centre).first / slope).ends()) {
      left = std::max(left, step->first);
      right = std::min(right, step->second);
    }
  }
  return hull(Ball(left, bits), Ball(right, bits));
}

std::vector<RealRoot> real_roots(const Coefficients& coefficients, const Rational& from, const Rational& to) {
  std::vector<RealRoot> roots;
  if (from >= to || descartes_bound(coefficients, from, to) == 0) return roots;
  for (const Coefficients& factor : distinct_factors(coefficients)) {
    if (factor.size() > 2) {
      isolate(factor, from, to, roots);
    } else if (const Rational root = -factor[0] / factor[1]; from < root && root < to) {
      roots.push_back({factor, root, root});
    }
  }
  return roots;
}

}  // namespace regret
