#include "regretcheck/exact/special.hpp"

#include <array>

#include "regretcheck/exact/arb.hpp"

namespace regret {
namespace {

template <void (*operation)(acb_ptr, acb_srcptr, long)>
ComplexBall entire(const ComplexBall& x) {
  if (!x.is_finite()) return x;
  ComplexBall result = ComplexBall::zero(x.bits());
  operation(static_cast<acb_ptr>(result.raw()), static_cast<acb_srcptr>(x.raw()), x.bits());
  return result;
}

// Its branch cuts are where 1 + x^2 is real and not positive, as are those of the logarithm of that.
ComplexBall arctangent(const ComplexBall& x) {
  const bool holomorphic = x.is_real() || ln(x * x + Ball(1, x.bits())).is_finite();
  return holomorphic ? entire<acb_atan>(x) : Ball::unknown(x.bits());
}

}  // namespace

std::span<const Special> special_functions() {
  static constexpr std::array kTable{
      Special{"sin", "cos(x)", 1, entire<acb_sin>, entire<acb_sin_pi>},
      Special{"cos", "-sin(x)", 1, entire<acb_cos>, entire<acb_cos_pi>},
      Special{"atan", "1/(1 + x^2)", 2, arctangent},
  };
  return kTable;
}

Interval Special::operator()(const Interval& x) const {
  Interval range((*this)(x.ball()));
  if (bound > 0) range = meet(range, hull(Interval(-bound, x.bits), Interval(bound, x.bits)));
  range.smooth = x.smooth;
  return range;
}

}  // namespace regret
