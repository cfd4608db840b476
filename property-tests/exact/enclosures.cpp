// Prints the exact ends of some enclosures. It is built, with the arithmetic itself, at two optimisation levels.
#include <cstdio>

#include "regretcheck/exact/interval.hpp"

int main() {
  using regret::Interval;
  for (int n = 2; n < 40; ++n) {
    const Interval x(regret::Rational(n) / 7, 53), y = hull(x, x * x);
    for (const Interval& result : {x / y + ln(y), exp(y) - sqrt(y), pow(y, x), normal_cdf(-y)}) {
      std::puts((regret::to_string(*result.lo.rational()) + " " + regret::to_string(*result.hi.rational())).c_str());
    }
  }
}
