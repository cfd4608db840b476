// Functions that the product knows only by their enclosures and their derivatives. A new one is a row of special.cpp.
#pragma once

#include <span>
#include <string_view>

#include "regretcheck/exact/complex_ball.hpp"
#include "regretcheck/exact/interval.hpp"

namespace regret {

/// It is defined and analytic on the whole real line, and real there.
struct Special {
  std::string_view name;
  /// In the claim language, at x.
  std::string_view derivative;
  /// No real value is larger in size; 0 if there is no such number.
  int bound;
  /// Finite only where the function is holomorphic on the whole of x.
  ComplexBall (*enclose)(const ComplexBall& x);
  /// Its value at pi times x, if Arb has a function for that.
  ComplexBall (*at_pi_times)(const ComplexBall& x) = nullptr;

  Ball operator()(const Ball& x) const { return enclose(x).real(); }
  Interval operator()(const Interval& x) const;
};

std::span<const Special> special_functions();

}  // namespace regret
