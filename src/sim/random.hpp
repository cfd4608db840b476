// Random streams. No `std::` distribution is used, so a seed gives the same draws under every standard library.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace regret {

/// The top 53 bits as a number in [0, 1).
inline double unit_interval(std::uint64_t bits) { return static_cast<std::int64_t>(bits >> 11) * 0x1p-53; }

/// Blackman and Vigna's xoshiro256++. Each (seed, run) starts at an unrelated point of a cycle of length 2^256 - 1.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t run = 0);

  /// A new stream, independent of what this one draws from now on.
  Random split();

  std::uint64_t bits() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  /// In [0, 1).
  double uniform() { return unit_interval(bits()); }
  bool bernoulli(double p) { return uniform() < p; }

  /// Exactly uniform on 0, ..., n - 1, for n >= 1 (Lemire's method).
  std::uint64_t below(std::uint64_t n) {
    for (;;) {
      const auto product = static_cast<unsigned __int128>(bits()) * n;
      const auto low = static_cast<std::uint64_t>(product);
      if (low >= n || low >= -n % n) return product >> 64;
    }
  }

  /// Standard normal, by the ziggurat method. Filling a span is the faster way to draw many.
  double normal();
  void fill_normal(std::span<double> values);

  /// The successes in n trials, for any n >= 0 and p in [0, 1], in constant expected time.
  std::int64_t binomial(std::int64_t n, double p);

 private:
  std::array<std::uint64_t, 4> state_{};
};

/// The index that `u` in [0, 1) selects, in proportion to `weights`, whose sum is `total`. It never has weight 0.
std::size_t pick(std::span<const double> weights, double total, double u);

}  // namespace regret
