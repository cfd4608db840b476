#include "regretcheck/exact/complex_ball.hpp"

#include <algorithm>
#include <exception>

#include "regretcheck/exact/arb.hpp"

#if __has_include(<flint/acb_calc.h>)
#include <flint/acb_calc.h>
#include <flint/acb_hypgeom.h>
#else
#include <acb_calc.h>
#include <acb_hypgeom.h>
#endif

namespace regret {
namespace {

acb_ptr acb(ComplexBall& x) { return static_cast<acb_ptr>(x.raw()); }
acb_srcptr acb(const ComplexBall& x) { return static_cast<acb_srcptr>(x.raw()); }

ComplexBall complex_result(void (*operation)(acb_ptr, acb_srcptr, long), const ComplexBall& x,
                           bool holomorphic = true) {
  if (!holomorphic || !x.is_finite()) return Ball::unknown(x.bits());
  ComplexBall result = ComplexBall::zero(x.bits());
  operation(acb(result), acb(x), x.bits());
  return result;
}

ComplexBall complex_result(void (*operation)(acb_ptr, acb_srcptr, acb_srcptr, long), const ComplexBall& x,
                           const ComplexBall& y) {
  ComplexBall result = ComplexBall::zero(std::max(x.bits(), y.bits()));
  if (!x.is_finite() || !y.is_finite()) return Ball::unknown(result.bits());
  operation(acb(result), acb(x), acb(y), result.bits());
  return result;
}

bool right_of_branch_cut(const ComplexBall& x) { return arb_is_positive(acb_realref(acb(x))) != 0; }

struct Callback {
  const Integrand* f;
  std::exception_ptr thrown;
};

// An exception must not cross Arb's frames, so after one the integrand is 0, which ends the integration at once.
int call_back(acb_ptr value, acb_srcptr point, void* data, long order, long bits) {
  Callback& callback = *static_cast<Callback*>(data);
  acb_zero(value);
  if (callback.thrown) return 0;
  try {
    ComplexBall x = ComplexBall::zero(bits);
    acb_set(acb(x), point);
    ComplexBall y = order > 0 && x.is_real() ? Ball::unknown(bits) : (*callback.f)(x);
    acb_swap(value, acb(y));
  } catch (...) {
    callback.thrown = std::current_exception();
  }
  return 0;
}

}  // namespace

static_assert(sizeof(acb_struct) == sizeof(std::array<long, 12>));

ComplexBall::ComplexBall(const Ball& real) : bits_(real.bits()) { acb_set_arb(acb(*this), arb(real)); }
ComplexBall::ComplexBall(const ComplexBall& other) : bits_(other.bits_) { acb_set(acb(*this), acb(other)); }
ComplexBall::~ComplexBall() { acb_clear(acb(*this)); }

ComplexBall& ComplexBall::operator=(ComplexBall other) noexcept {
  storage_.swap(other.storage_);
  bits_ = other.bits_;
  return *this;
}

ComplexBall ComplexBall::zero(long bits) {
  ComplexBall result;
  result.bits_ = bits;
  return result;
}

bool ComplexBall::is_finite() const { return acb_is_finite(acb(*this)) != 0; }
bool ComplexBall::is_real() const { return acb_is_real(acb(*this)) != 0; }

Ball ComplexBall::real() const {
  Ball result = Ball::unknown(bits_);
  if (is_finite()) arb_set(arb(result), acb_realref(acb(*this)));
  return result;
}

long ComplexBall::known_bits() const {
  const mag_srcptr radius = arb_radref(acb_realref(acb(*this)));
  if (mag_cmp_2exp_si(radius, -bits_) <= 0) return bits_;
  return mag_cmp_2exp_si(radius, 0) >= 0 ? 0 : -MAG_EXP(radius);
}

ComplexBall operator-(const ComplexBall& x) { return complex_result(acb_neg_round, x); }
ComplexBall operator+(const ComplexBall& x, const ComplexBall& y) { return complex_result(acb_add, x, y); }
ComplexBall operator-(const ComplexBall& x, const ComplexBall& y) { return complex_result(acb_sub, x, y); }
ComplexBall operator*(const ComplexBall& x, const ComplexBall& y) { return complex_result(acb_mul, x, y); }
ComplexBall operator/(const ComplexBall& x, const ComplexBall& y) { return complex_result(acb_div, x, y); }
ComplexBall exp(const ComplexBall& x) { return complex_result(acb_exp, x); }
ComplexBall ln(const ComplexBall& x) { return complex_result(acb_log, x, right_of_branch_cut(x)); }
ComplexBall sqrt(const ComplexBall& x) { return complex_result(acb_sqrt, x, right_of_branch_cut(x)); }

ComplexBall pow(const ComplexBall& base, const ComplexBall& exponent) {
  if (acb_is_int(acb(exponent)) != 0 && exponent.real().magnitude() < 64)
    return complex_result(acb_pow, base, exponent);
  return exp(exponent * ln(base));
}

ComplexBall normal_cdf(const ComplexBall& x) {
  const Ball two(2, x.bits());
  return complex_result(acb_hypgeom_erfc, -x / sqrt(two)) / two;
}

ComplexBall times_i(const ComplexBall& x) {
  return complex_result([](acb_ptr result, acb_srcptr operand, long) { acb_mul_onei(result, operand); }, x);
}

Ball abs_bound(const ComplexBall& x) {
  if (!x.is_finite()) return Ball::unknown(x.bits());
  Ball bound(0, x.bits());
  acb_get_abs_ubound_arf(arb_midref(arb(bound)), acb(x), MAG_BITS);
  return bound;
}

Ball integrate(const Integrand& f, const Ball& from, const Ball& to, long goal, long bits, long scale) {
  if (!from.is_finite() || !to.is_finite()) return Ball::unknown(bits);
  acb_calc_integrate_opt_t options;
  acb_calc_integrate_opt_init(options);
  options->eval_limit = (1000 + goal) * goal;
  options->depth_limit = 20 * goal;
  options->use_heap = 1;  // worst part first, so that reaching a limit still leaves a useful enclosure
  mag_t tolerance;
  mag_init(tolerance);
  mag_set_ui_2exp_si(tolerance, 1, scale - goal);
  Callback callback{&f, nullptr};
  // At many digits the nodes of a rule cost more than the values at them, and shorter parts need fewer nodes.
  const long parts = goal > 1100 ? 8 : 1;
  Ball total(0, bits);
  ComplexBall start(from);
  for (long i = 1; i <= parts && total.is_finite(); ++i) {
    const ComplexBall end = i == parts ? to : from + (to - from) * Ball(Rational(i, parts), bits);
    ComplexBall part = ComplexBall::zero(bits);
    acb_calc_integrate(acb(part), call_back, &callback, acb(start), acb(end), goal, tolerance, options, bits);
    total = i == 1 ? part.real() : total + part.real();
    start = end;
  }
  mag_clear(tolerance);
  if (callback.thrown) std::rethrow_exception(callback.thrown);
  return total;
}

}  // namespace regret
