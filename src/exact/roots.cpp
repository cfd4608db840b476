// FLINT factors; the roots of each factor are then isolated by Descartes' rule of signs and refined by secants.
#include "regretcheck/exact/roots.hpp"

#include <algorithm>

#include "regretcheck/exact/arb.hpp"
#include "regretcheck/support/deadline.hpp"

// After GMP, whose types it then knows.
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>
#if __has_include(<flint/arb_fmpz_poly.h>)
#include <flint/arb_fmpz_poly.h>
#else
#include <arb_fmpz_poly.h>
#endif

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

  /// The value, up to a constant factor, with `bits` correct bits.
  Ball at(const Rational& x, long bits) {
    const long lost = std::abs(fmpz_poly_max_bits(value_)) + static_cast<long>(bit_size(x));
    for (const long working : {bits + lost + 32, 2 * (bits + lost) + value_->length}) {
      Ball value(0, working);
      arb_fmpz_poly_evaluate_arb(arb(value), value_, arb(Ball(x, working)), working);
      if (value.accurate_bits() >= bits) return value;
    }
    Fmpq exact;
    fmpz_poly_evaluate_fmpq(exact, value_, Fmpq(x));
    return {exact.rational(), bits + 2};
  }
  bool vanishes_at(const Rational& x) { return at(x, 2).sign() == 0; }

 private:
  fmpz_poly_t value_;
};

std::vector<Coefficients> factors_by(void (*method)(fmpz_poly_factor_struct*, const fmpz_poly_struct*),
                                     const Coefficients& coefficients) {
  free_caches_at_thread_exit();
  fmpz_poly_factor_t factors;
  fmpz_poly_factor_init(factors);
  method(factors, FlintPolynomial(coefficients).get());
  std::vector<Coefficients> result(factors->num);
  for (long i = 0; i < factors->num; ++i) {
    for (long k = 0; k < factors->p[i].length; ++k) result[i].emplace_back(to_integer(factors->p[i].coeffs + k));
  }
  fmpz_poly_factor_clear(factors);
  return result;
}

bool is_factored(const Coefficients& polynomial) { return std::ssize(polynomial) <= kMaxFactoredDegree + 1; }

std::vector<Coefficients> distinct_factors(const Coefficients& coefficients) {
  std::vector<Coefficients> factors;
  for (const Coefficients& part : factors_by(fmpz_poly_factor_squarefree, coefficients)) {
    for (Coefficients& factor : is_factored(part) ? factors_by(fmpz_poly_factor, part) : std::vector(1, part))
      factors.push_back(std::move(factor));
  }
  return factors;
}

RealRoot rational_root(const Rational& x) { return {{-x, 1}, x, x}; }

// Divides by x - at, if that is a factor.
bool divide_out(Coefficients& polynomial, const Rational& at) {
  if (!FlintPolynomial(polynomial).vanishes_at(at)) return false;
  for (std::size_t k = polynomial.size() - 1; k > 0; --k) polynomial[k - 1] += polynomial[k] * at;
  polynomial.erase(polynomial.begin());
  return true;
}

// A rational root that factoring would have found, if its denominator is of modest size.
RealRoot recognised(const RealRoot& root) {
  if (is_factored(root.polynomial)) return root;
  const auto [lo, hi] = root.ball(128).ends().value();
  const Rational guess = simplest_between(std::max(lo, root.lo), std::min(hi, root.hi));
  return FlintPolynomial(root.polynomial).vanishes_at(guess) ? rational_root(guess) : root;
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

// No end of an interval is left a root.
void isolate(Coefficients polynomial, const Rational& from, const Rational& to, std::vector<RealRoot>& roots) {
  divide_out(polynomial, from);
  divide_out(polynomial, to);
  for (std::vector<std::pair<Rational, Rational>> pending{{from, to}}; !pending.empty();) {
    checkpoint();
    const auto [lo, hi] = pending.back();
    pending.pop_back();
    const int bound = descartes_bound(polynomial, lo, hi);
    if (bound == 1) roots.push_back(recognised({polynomial, lo, hi}));
    if (bound <= 1) continue;
    const Rational middle = (lo + hi) / 2;
    if (divide_out(polynomial, middle)) roots.push_back(rational_root(middle));
    pending.emplace_back(lo, middle);
    pending.emplace_back(middle, hi);
  }
}

}  // namespace

// Abbott's quadratic interval refinement: the secant picks one of 2^gain equal parts, and signs alone confirm it.
Ball RealRoot::ball(long bits) const {
  FlintPolynomial f(polynomial);
  const Rational tolerance = Rational(1) / pow(Integer(2), static_cast<unsigned>(bits));
  Rational left = lo, right = hi;
  for (long gain = 1; right - left > tolerance;) {
    checkpoint();
    gain = std::min(gain, static_cast<long>(bit_size(ceil((right - left) / tolerance))));
    const Ball at_left = f.at(left, gain + 8), share = at_left / (at_left - f.at(right, gain + 8));
    const Integer parts = pow(Integer(2), static_cast<unsigned>(gain));
    const Rational width = (right - left) / parts;
    const auto near = (share * Ball(parts, 2)).ends();
    const Rational start = left + width * (near ? floor(near->first) : 0);
    for (const Rational& cut : {start, start + width, start + 2 * width}) {
      if (cut <= left || right <= cut) continue;
      const std::optional<int> sign = f.at(cut, 2).sign();
      if (sign == 0) return {cut, bits};
      (sign == at_left.sign() ? left : right) = cut;
    }
    gain = right - left <= width ? 2 * gain : std::max(1L, gain / 2);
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
