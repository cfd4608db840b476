// Hormann's transformed rejection (BTRS, 1993), carried out on the distance from the mode. A count near 1e18 does not
// fit a double, and the logarithms of its factorials cancel to nothing; the distance, below 1e10, has neither fault.
#include <cmath>
#include <numbers>

#include "regretcheck/sim/random.hpp"

namespace regret {
namespace {

/// ln Gamma(x) less Stirling's formula, for a whole x >= 1.
double stirling_remainder(double x) {
  if (x < 16) return std::log(std::tgamma(x) / std::sqrt(2 * std::numbers::pi)) - (x - 0.5) * std::log(x) + x;
  const double square = 1 / (x * x);
  return (1.0 / 12 - (1.0 / 360 - (1.0 / 1260 - square / 1680) * square) * square) / x;
}

/// ln(Gamma(x + d) / (Gamma(x) x^d)), with an error near d 2^-53.
double log_gamma_ratio(double x, double d) {
  return (x + d - 0.5) * std::log1p(d / x) - d + stirling_remainder(x + d) - stirling_remainder(x);
}

std::int64_t by_inversion(Random& random, std::int64_t n, double p) {
  const double odds = p / (1 - p);
  const double none = std::exp(n * std::log1p(-p));
  for (;;) {  // again only if rounding leaves some of the uniform draw over
    double left = random.uniform();
    double mass = none;
    for (std::int64_t k = 0; mass > 0; ++k) {
      if (left < mass) return k;
      left -= mass;
      mass *= odds * (n - k) / (k + 1);
    }
  }
}

std::int64_t by_rejection(Random& random, std::int64_t n, double p) {
  // (n + 1) p = mode + fraction, exactly: p is a 53-bit integer over 2^shift, and p >= 10/n keeps shift below 128.
  int exponent = 0;
  const auto mantissa = static_cast<std::uint64_t>(std::frexp(p, &exponent) * 0x1p53);
  const int shift = 53 - exponent;
  const unsigned __int128 product = (static_cast<unsigned __int128>(n) + 1) * mantissa;
  const auto mode = static_cast<std::int64_t>(product >> shift);
  const double fraction = std::ldexp(static_cast<double>(product << (128 - shift) >> 64), -64);

  const double deviation = std::sqrt(n * p * (1 - p));
  const double b = 1.15 + 2.53 * deviation;
  const double a = -0.0873 + 0.0248 * b + 0.01 * p;
  for (;;) {
    const double u = random.uniform() - 0.5;
    const double v = random.uniform();
    const double edge = 0.5 - std::abs(u);
    const double d = std::floor((2 * a / edge + b) * u + fraction - p + 0.5);
    if (!(d >= -mode && d <= n - mode)) continue;
    if (edge >= 0.07 && v <= 0.92 - 4.2 / b) return mode + static_cast<std::int64_t>(d);
    const double log_odds = std::log1p((fraction + p - 1) / ((1 - p) * (mode + 1.0)));
    const double log_mass = d * log_odds - log_gamma_ratio(mode + 1.0, d) - log_gamma_ratio(n - mode + 1.0, -d);
    if (std::log(v * (2.83 + 5.1 / b) * deviation / (a / (edge * edge) + b)) <= log_mass) {
      return mode + static_cast<std::int64_t>(d);
    }
  }
}

}  // namespace

std::int64_t Random::binomial(std::int64_t n, double p) {
  const bool flipped = p > 0.5;
  const double rarer = flipped ? 1 - p : p;
  std::int64_t count = 0;
  if (n > 0 && rarer > 0) count = n * rarer < 10 ? by_inversion(*this, n, rarer) : by_rejection(*this, n, rarer);
  return flipped ? n - count : count;
}

}  // namespace regret
