#include "regretcheck/exact/interval.hpp"

#include <algorithm>

#include "regretcheck/exact/arb.hpp"

namespace regret {
namespace {

arf_ptr arf(Float& x) { return static_cast<arf_ptr>(x.raw()); }
arf_srcptr arf(const Float& x) { return static_cast<arf_srcptr>(x.raw()); }

Float whole(long n) {
  Float x;
  arf_set_si(arf(x), n);
  return x;
}

Float negative(Float x) {
  arf_neg(arf(x), arf(x));
  return x;
}

// An infinite end stands for values that are large but finite, so 0 times it is 0.
Float product(const Float& x, const Float& y, long bits, arf_rnd_t rounding) {
  Float result;
  if (x.sign() != 0 && y.sign() != 0) arf_mul(arf(result), arf(x), arf(y), bits, rounding);
  return result;
}

// The image of x under a function that never decreases, and whose values lie between `least` and `most`.
template <class F>
Interval increasing(const Interval& x, F function, const Float& least, const Float& most) {
  const Interval left(function(x.lo.ball(x.bits)));
  const Float right = x.is_point() ? left.hi : Interval(function(x.hi.ball(x.bits))).hi;
  return {std::max(left.lo, least), std::min(right, most), x.bits, x.smooth};
}

// The part of x in a domain that starts at 0.
Interval from_zero(const Interval& x) {
  return {std::max(x.lo, Float()), std::max(x.hi, Float()), x.bits, x.smooth && x.lo.sign() > 0};
}

Interval smooth_if(bool smooth, Interval x) {
  x.smooth = smooth;
  return x;
}

Interval reciprocal(const Interval& x) {
  if (x.lo.sign() < 0 && x.hi.sign() <= 0) return -reciprocal(-x);
  if (x.lo.sign() < 0 || x.hi.sign() == 0) return Interval::unknown(x.bits);
  Interval result(Float(), Float::infinity(1), x.bits, x.smooth && x.lo.sign() > 0);
  if (x.hi.is_finite()) arf_ui_div(arf(result.lo), 1, arf(x.hi), x.bits, ARF_RND_FLOOR);
  if (x.lo.sign() > 0) arf_ui_div(arf(result.hi), 1, arf(x.lo), x.bits, ARF_RND_CEIL);
  return result;
}

Interval integer_power(const Interval& x, long n) {
  if (n < 0) return reciprocal(integer_power(x, -n));
  if (n == 0) return smooth_if(x.smooth, Interval(1, x.bits));
  const Ball exponent(n, 64);
  const auto power = [&](const Ball& end) { return pow(end, exponent); };
  if (n % 2 == 1) return increasing(x, power, Float::infinity(-1), Float::infinity(1));
  return increasing(smooth_if(x.smooth, abs(x)), power, Float(), Float::infinity(1));
}

}  // namespace

static_assert(sizeof(arf_struct) == sizeof(std::array<long, 4>));

Float::Float(const Float& other) { arf_set(arf(*this), arf(other)); }
Float::~Float() { arf_clear(arf(*this)); }

Float& Float::operator=(Float other) noexcept {
  storage_.swap(other.storage_);
  return *this;
}

Float Float::infinity(int sign) {
  Float x;
  sign > 0 ? arf_pos_inf(arf(x)) : arf_neg_inf(arf(x));
  return x;
}

int Float::sign() const { return arf_sgn(arf(*this)); }
bool Float::is_finite() const { return arf_is_finite(arf(*this)) != 0; }
std::optional<Rational> Float::rational() const { return to_rational(arf(*this)); }
bool Float::operator<(const Float& other) const { return arf_cmp(arf(*this), arf(other)) < 0; }

Ball Float::ball(long bits) const {
  Ball result = Ball::unknown(bits);
  if (is_finite()) arb_set_arf(arb(result), arf(*this));
  return result;
}

Interval::Interval(Float lo, Float hi, long bits, bool smooth)
    : lo(std::move(lo)), hi(std::move(hi)), bits(bits), smooth(smooth) {}

Interval::Interval(const Rational& value, long bits) : Interval(Ball(value, bits)) {}

Interval::Interval(const Ball& ball) : Interval(unknown(ball.bits())) {
  if (!ball.is_finite()) return;
  arb_get_lbound_arf(arf(lo), arb(ball), bits);
  arb_get_ubound_arf(arf(hi), arb(ball), bits);
  smooth = true;
}

Interval Interval::unknown(long bits) { return {Float::infinity(-1), Float::infinity(1), bits, false}; }

Interval operator-(const Interval& x) { return {negative(x.hi), negative(x.lo), x.bits, x.smooth}; }
Interval operator-(const Interval& x, const Interval& y) { return x + -y; }
Interval operator/(const Interval& x, const Interval& y) { return x * reciprocal(y); }

Interval operator+(const Interval& x, const Interval& y) {
  Interval sum({}, {}, std::max(x.bits, y.bits), x.smooth && y.smooth);
  arf_add(arf(sum.lo), arf(x.lo), arf(y.lo), sum.bits, ARF_RND_FLOOR);
  arf_add(arf(sum.hi), arf(x.hi), arf(y.hi), sum.bits, ARF_RND_CEIL);
  return sum;
}

Interval operator*(const Interval& x, const Interval& y) {
  const long bits = std::max(x.bits, y.bits);
  const auto down = [&](const Float& a, const Float& b) { return product(a, b, bits, ARF_RND_FLOOR); };
  const auto up = [&](const Float& a, const Float& b) { return product(a, b, bits, ARF_RND_CEIL); };
  const bool smooth = x.smooth && y.smooth;
  if (x.lo.sign() >= 0) {
    return {down(y.lo.sign() >= 0 ? x.lo : x.hi, y.lo), up(y.hi.sign() >= 0 ? x.hi : x.lo, y.hi), bits, smooth};
  }
  if (x.hi.sign() <= 0) {
    return {down(y.hi.sign() >= 0 ? x.lo : x.hi, y.hi), up(y.lo.sign() >= 0 ? x.hi : x.lo, y.lo), bits, smooth};
  }
  return {std::min(down(x.lo, y.hi), down(x.hi, y.lo)), std::max(up(x.lo, y.lo), up(x.hi, y.hi)), bits, smooth};
}

Interval pow(const Interval& base, const Interval& exponent) {
  if (exponent.is_point() && arf_is_int(arf(exponent.lo)) != 0 && arf_cmpabs_2exp_si(arf(exponent.lo), 60) < 0) {
    const Interval power = integer_power(base, arf_get_si(arf(exponent.lo), ARF_RND_DOWN));
    return smooth_if(power.smooth && exponent.smooth && !(arf_is_zero(arf(exponent.lo)) != 0 && base.lo.sign() <= 0),
                     power);
  }
  if (exponent.is_point() && exponent.smooth && arf_cmp_2exp_si(arf(exponent.lo), -1) == 0) return sqrt(base);
  // A negative base is defined at integer exponents, with either sign.
  if (base.lo.sign() < 0 && !(floor(exponent).hi < exponent.lo)) {
    const Interval size = pow(abs(base), exponent);
    return smooth_if(false, hull(-size, size));
  }
  return exp(exponent * ln(base));  // at 0^0 too: 0 times -infinity is 0
}

Interval min(const Interval& x, const Interval& y) { return -max(-x, -y); }

Interval max(const Interval& x, const Interval& y) {
  const bool apart = x.hi < y.lo || y.hi < x.lo;
  return {std::max(x.lo, y.lo), std::max(x.hi, y.hi), std::max(x.bits, y.bits), x.smooth && y.smooth && apart};
}

Interval hull(const Interval& x, const Interval& y) {
  return {std::min(x.lo, y.lo), std::max(x.hi, y.hi), std::max(x.bits, y.bits), x.smooth && y.smooth};
}

Interval meet(const Interval& x, const Interval& y) {
  const Interval common(std::max(x.lo, y.lo), std::min(x.hi, y.hi), x.bits, x.smooth);
  return common.hi < common.lo ? x : common;  // disjoint only if the quantity is nowhere defined
}

Interval abs(const Interval& x) {
  Interval size = max(x, -x);
  size.lo = std::max(size.lo, Float());
  return size;
}

Interval ln(const Interval& x) {
  return increasing(from_zero(x), [](const Ball& end) { return ln(end); }, Float::infinity(-1), Float::infinity(1));
}

Interval exp(const Interval& x) {
  return increasing(x, [](const Ball& end) { return exp(end); }, Float(), Float::infinity(1));
}

Interval sqrt(const Interval& x) {
  return increasing(from_zero(x), [](const Ball& end) { return sqrt(end); }, Float(), Float::infinity(1));
}

Interval floor(const Interval& x) {
  Interval result = x;
  arf_floor(arf(result.lo), arf(x.lo));
  arf_floor(arf(result.hi), arf(x.hi));
  result.smooth = x.smooth && result.is_point();  // constant on the operand, which is all that a mean value needs
  return result;
}

Interval ceil(const Interval& x) { return -floor(-x); }

Interval step(const Interval& x) {
  const bool always = x.lo.sign() >= 0;
  const bool never = x.hi.sign() < 0;
  return {whole(always ? 1 : 0), whole(never ? 0 : 1), x.bits, x.smooth && (always || never)};
}

Interval normal_cdf(const Interval& x) {
  return increasing(x, [](const Ball& end) { return normal_cdf(end); }, Float(), whole(1));
}

Interval factorial(const Interval& x) {
  const Interval from_one(std::max(x.lo, whole(1)), std::max(x.hi, whole(1)), x.bits, false);  // Gamma dips before 1
  return increasing(from_one, [](const Ball& end) { return factorial(end); }, whole(1), Float::infinity(1));
}

}  // namespace regret
