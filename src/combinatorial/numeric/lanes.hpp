// Four doubles at a time, in the compiler's vector notation. A function marked VECTORISED is compiled twice, and the
// processor that runs the program picks the version with AVX2 and fused multiply-add if it has them.
#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstdint>
#include <vector>

// The thread sanitizer is not yet running when the loader makes that choice.
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
#define REGRETCHECK_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define REGRETCHECK_VECTORISED
#endif

namespace regret::combinatorial {

inline constexpr int kLanes = 4;

// Passed by reference only, since the two versions would pass them by value in different registers.
using Lanes = double __attribute__((vector_size(32), may_alias));
using LaneBits = std::uint64_t __attribute__((vector_size(32)));

/// Storage that `lanes` may be applied to.
using Aligned = std::vector<double, boost::alignment::aligned_allocator<double, 64>>;

/// How many groups of lanes hold this many doubles.
constexpr int groups(int count) { return (count + kLanes - 1) / kLanes; }
constexpr int padded(int count) { return groups(count) * kLanes; }

inline Lanes* lanes(double* values) { return reinterpret_cast<Lanes*>(values); }
inline const Lanes* lanes(const double* values) { return reinterpret_cast<const Lanes*>(values); }
[[gnu::always_inline]] inline double total(const Lanes& x) { return (x[0] + x[2]) + (x[1] + x[3]); }

/// A multiple of a row.
struct Term {
  double scale;
  const Lanes* row;
};

/// `sum_terms` on `kWidth` groups from `first`, whose sums stay in registers.
template <int kWidth>
[[gnu::always_inline]] inline void sum_terms_at(int first, Lanes* to, const Lanes* start, int count, const auto& term) {
  Lanes sums[kWidth];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the attributes of Lanes
#pragma GCC unroll 8
  for (int i = 0; i < kWidth; ++i) sums[i] = start != nullptr ? start[first + i] : Lanes{};
  for (int index = 0; index < count; ++index) {
    const Term next = term(index);
#pragma GCC unroll 8
    for (int i = 0; i < kWidth; ++i) sums[i] += next.scale * next.row[first + i];
  }
#pragma GCC unroll 8
  for (int i = 0; i < kWidth; ++i) to[first + i] = sums[i];
}

/// Sets `width` groups of `to` to those of `start`, or to 0 if that is null, plus term(0), ..., term(count - 1).
[[gnu::always_inline]] inline void sum_terms(Lanes* to, const Lanes* start, int width, int count, const auto& term) {
  int first = 0;
  for (; width - first > 8; first += 6) sum_terms_at<6>(first, to, start, count, term);
  switch (width - first) {
    case 1:
      return sum_terms_at<1>(first, to, start, count, term);
    case 2:
      return sum_terms_at<2>(first, to, start, count, term);
    case 3:
      return sum_terms_at<3>(first, to, start, count, term);
    case 4:
      return sum_terms_at<4>(first, to, start, count, term);
    case 5:
      return sum_terms_at<5>(first, to, start, count, term);
    case 6:
      return sum_terms_at<6>(first, to, start, count, term);
    case 7:
      return sum_terms_at<7>(first, to, start, count, term);
    case 8:
      return sum_terms_at<8>(first, to, start, count, term);
    default:
      return;
  }
}

/// Replaces x <= 700 by exp(x), with a relative error below 1e-15. Where that is below the least normal double it is 0.
[[gnu::always_inline]] inline void exponentiate(Lanes& x) {
  constexpr double kRounder = 0x1.8p52;  // adding it leaves the nearest integer in the low bits
  constexpr double kLn2High = 0x1.62e42fee00000p-1, kLn2Low = 0x1.a39ef35793c76p-33;
  const Lanes shifted = x * 0x1.71547652b82fep0 + kRounder, exponent = shifted - kRounder;
  const Lanes r = x - exponent * kLn2High - exponent * kLn2Low, r2 = r * r, r4 = r2 * r2;
  // Taylor's series to r^12, for |r| <= ln(2)/2, grouped so that few steps wait for each other.
  const Lanes low = (1.0 + r) + r2 * (1.0 / 2 + r * (1.0 / 6));
  const Lanes middle = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040));
  const Lanes high = (1.0 / 40320 + r * (1.0 / 362880)) + r2 * (1.0 / 3628800 + r * (1.0 / 39916800));
  const Lanes series = low + r4 * (middle + r4 * (high + r4 * (1.0 / 479001600)));
  const auto power = reinterpret_cast<Lanes>((reinterpret_cast<LaneBits>(shifted) + 1023) << 52);
  x = x < -708.0 ? Lanes{} : series * power;
}

}  // namespace regret::combinatorial
