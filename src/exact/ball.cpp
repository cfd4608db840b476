#include "regretcheck/exact/ball.hpp"

#include <algorithm>

#include "regretcheck/exact/arb.hpp"

namespace regret {
namespace {

Ball applied(void (*operation)(arb_ptr, arb_srcptr, long), const Ball& x) {
  Ball result = Ball::unknown(x.bits());
  if (x.is_finite()) operation(arb(result), arb(x), x.bits());
  return result;
}

Ball applied(void (*operation)(arb_ptr, arb_srcptr, arb_srcptr, long), const Ball& x, const Ball& y) {
  Ball result = Ball::unknown(std::max(x.bits(), y.bits()));
  if (x.is_finite() && y.is_finite()) operation(arb(result), arb(x), arb(y), result.bits());
  return result;
}

// Past 2^(2^24), Arb's floor and its integer powers would write out all the digits.
bool is_astronomical(const Ball& x) { return x.magnitude() > (1L << 24); }

}  // namespace

// All bits zero is Arb's 0, and its values may be moved bytewise.
static_assert(sizeof(arb_struct) == sizeof(std::array<long, 6>));

Ball::Ball() = default;

Ball::Ball(const Rational& value, long bits) : bits_(bits) {
  free_caches_at_thread_exit();
  const mpq_srcptr q = value.backend().data();
  if (is_integer(value)) {
    arb_set_round_fmpz(arb(*this), Fmpz(mpq_numref(q)), bits);
  } else {
    arb_fmpz_div_fmpz(arb(*this), Fmpz(mpq_numref(q)), Fmpz(mpq_denref(q)), bits);
  }
}

Ball::Ball(const Ball& other) : bits_(other.bits_) { arb_set(arb(*this), arb(other)); }
Ball::Ball(Ball&& other) noexcept : bits_(other.bits_) { storage_.swap(other.storage_); }
Ball::~Ball() { arb_clear(arb(*this)); }

Ball& Ball::operator=(Ball other) noexcept {
  storage_.swap(other.storage_);
  bits_ = other.bits_;
  return *this;
}

Ball Ball::pi(long bits) {
  Ball result(0, bits);
  arb_const_pi(arb(result), bits);
  return result;
}

Ball Ball::unknown(long bits) {
  Ball result;
  result.bits_ = bits;
  arb_indeterminate(arb(result));
  return result;
}

bool Ball::is_finite() const { return arb_is_finite(arb(*this)) != 0; }
bool Ball::is_exact() const { return is_finite() && arb_is_exact(arb(*this)) != 0; }

std::optional<int> Ball::sign() const {
  if (!is_finite()) return std::nullopt;
  if (arb_is_zero(arb(*this)) != 0) return 0;
  if (arb_is_positive(arb(*this)) != 0) return 1;
  if (arb_is_negative(arb(*this)) != 0) return -1;
  return std::nullopt;
}

bool Ball::contains(const Rational& x) const { return arb_contains_fmpq(arb(*this), Fmpq(x)) != 0; }

bool Ball::overlaps(const Ball& other) const { return arb_overlaps(arb(*this), arb(other)) != 0; }
long Ball::accurate_bits() const { return is_finite() ? arb_rel_accuracy_bits(arb(*this)) : -ARF_PREC_EXACT; }

long Ball::magnitude() const {
  return std::clamp(arf_abs_bound_lt_2exp_si(arb_midref(arb(*this))), -(1L << 60), 1L << 60);
}

double Ball::to_double() const { return arf_get_d(arb_midref(arb(*this)), ARF_RND_NEAR); }

std::optional<Rational> to_rational(arf_srcptr x) {
  if (arf_is_zero(x) != 0) return Rational(0);
  const long limit = kMaxExactBits;
  if (arf_is_finite(x) == 0 || arf_cmpabs_2exp_si(x, limit) > 0 || arf_cmpabs_2exp_si(x, -limit) < 0)
    return std::nullopt;
  Fmpq exact;
  arf_get_fmpq(exact, x);
  return exact.rational();
}

std::optional<std::pair<Rational, Rational>> Ball::ends() const {
  if (!is_finite()) return std::nullopt;
  Ball lo, hi;
  arb_get_lbound_arf(arb_midref(arb(lo)), arb(*this), bits_ + 8);
  arb_get_ubound_arf(arb_midref(arb(hi)), arb(*this), bits_ + 8);
  const auto from = to_rational(arb_midref(arb(lo)));
  const auto to = to_rational(arb_midref(arb(hi)));
  if (!from || !to) return std::nullopt;
  return std::pair(*from, *to);
}

std::optional<std::string> Ball::decimal(long digits) const {
  if (sign() == 0) return "0";
  // With a few bits to spare, Arb prints all the digits asked for, and guarantees the last to one unit.
  if (accurate_bits() < digits * 3322 / 1000 + 12) return std::nullopt;
  char* text = arb_get_str(arb(*this), digits, ARB_STR_NO_RADIUS);
  std::string result(text);
  flint_free(text);
  return result;
}

Ball operator-(const Ball& x) { return applied(arb_neg_round, x); }
Ball operator+(const Ball& x, const Ball& y) { return applied(arb_add, x, y); }
Ball operator-(const Ball& x, const Ball& y) { return applied(arb_sub, x, y); }
Ball operator*(const Ball& x, const Ball& y) { return applied(arb_mul, x, y); }
Ball operator/(const Ball& x, const Ball& y) { return applied(arb_div, x, y); }
Ball min(const Ball& x, const Ball& y) { return applied(arb_min, x, y); }
Ball max(const Ball& x, const Ball& y) { return applied(arb_max, x, y); }
Ball hull(const Ball& x, const Ball& y) { return applied(arb_union, x, y); }
Ball ln(const Ball& x) { return applied(arb_log, x); }
Ball exp(const Ball& x) { return applied(arb_exp, x); }
Ball sqrt(const Ball& x) { return applied(arb_sqrt, x); }

Ball pow(const Ball& base, const Ball& exponent) {
  const long bits = std::max(base.bits(), exponent.bits());
  if (!base.is_finite() || !exponent.is_finite()) return Ball::unknown(bits);
  if (base.sign() == 0 && exponent.sign() == 1) return base;
  if (arb_is_int(arb(exponent)) != 0 && exponent.magnitude() < 64) {
    // arb_pow would take the logarithm of a ball whose midpoint is 0.
    Fmpz whole;
    arf_get_fmpz(whole, arb_midref(arb(exponent)), ARF_RND_DOWN);
    Ball result = Ball::unknown(bits);
    arb_pow_fmpz(arb(result), arb(base), whole, bits);
    return result;
  }
  if (base.sign() != 1) return Ball::unknown(bits);
  return exponent.magnitude() < 64 ? applied(arb_pow, base, exponent) : exp(exponent * ln(base));
}

Ball abs(const Ball& x) {
  return applied([](arb_ptr result, arb_srcptr operand, long) { arb_abs(result, operand); }, x);
}

Ball floor(const Ball& x) { return is_astronomical(x) ? hull(x - Ball(1, x.bits()), x) : applied(arb_floor, x); }
Ball ceil(const Ball& x) { return -floor(-x); }

Ball normal_cdf(const Ball& x) {
  const Ball two(2, x.bits());
  // Asked for more bits than its argument has, Arb's erfc takes a crude bound on the error, useless far out.
  const auto erfc = [](arb_ptr result, arb_srcptr z, long bits) {
    const bool far = arf_cmpabs_2exp_si(arb_midref(z), 8) > 0;
    arb_hypgeom_erfc(result, z, far ? std::min(bits, std::max(16L, arb_rel_accuracy_bits(z))) : bits);
  };
  return applied(erfc, -x / sqrt(two)) / two;
}

Ball factorial(const Ball& x) {
  return x.magnitude() > x.bits() + 4096 ? Ball::unknown(x.bits()) : applied(arb_gamma, x + Ball(1, x.bits()));
}

}  // namespace regret
