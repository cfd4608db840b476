#include "regretcheck/exact/rational.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "regretcheck/exact/arb.hpp"
#include "regretcheck/support/error.hpp"

// After GMP, whose types it then knows.
#include <flint/ulong_extras.h>

namespace regret {
namespace {

mpz_srcptr top(const Rational& x) { return mpq_numref(x.backend().data()); }
mpz_srcptr bottom(const Rational& x) { return mpq_denref(x.backend().data()); }

std::optional<Integer> exact_root(const Integer& n, long degree) {
  Integer root;
  if (mpz_root(root.backend().data(), n.backend().data(), degree) == 0) return std::nullopt;
  return root;
}

}  // namespace

bool is_integer(const Rational& x) { return mpz_cmp_ui(bottom(x), 1) == 0; }

Integer floor(const Rational& x) {
  Integer result;
  mpz_fdiv_q(result.backend().data(), top(x), bottom(x));
  return result;
}

Integer ceil(const Rational& x) { return -floor(-x); }

std::size_t bit_size(const Rational& x) { return std::max(mpz_sizeinbase(top(x), 2), mpz_sizeinbase(bottom(x), 2)); }

std::size_t hash_of(const Rational& x) {
  std::size_t seed = x.sign() + 1;
  for (const mpz_srcptr part : {top(x), bottom(x)}) {
    boost::hash_combine(seed, boost::hash_range(mpz_limbs_read(part), mpz_limbs_read(part) + mpz_size(part)));
  }
  return seed;
}

std::optional<long> small_integer(const Rational& x, long limit) {
  if (!is_integer(x) || mpz_cmpabs_ui(top(x), limit) > 0) return std::nullopt;
  return mpz_get_si(top(x));
}

std::optional<Rational> exact_power(const Rational& base, const Rational& exponent) {
  if (exponent == 0 || base == 1) return Rational(1);
  if (base == 0) return exponent > 0 ? std::optional(base) : std::nullopt;
  if (base < 0 && !is_integer(exponent)) return std::nullopt;
  if (base == -1) return Rational(mpz_odd_p(top(exponent)) ? -1 : 1);
  const auto power = small_integer(numerator(exponent), kMaxExactBits);
  const auto degree = small_integer(denominator(exponent), kMaxExactBits);
  if (!power || !degree || (bit_size(base) - 1) * std::abs(*power) / *degree > kMaxExactBits) return std::nullopt;
  const auto above = exact_root(numerator(base), *degree);
  const auto below = exact_root(denominator(base), *degree);
  if (!above || !below) return std::nullopt;
  const auto size = static_cast<unsigned>(std::abs(*power));
  const Rational result = Rational(pow(*above, size)) / Rational(pow(*below, size));
  return *power > 0 ? result : 1 / result;
}

std::optional<Integer> exact_factorial(const Integer& n) {
  const auto count = small_integer(n, kMaxExactBits / 16);
  if (!count || *count < 0) return std::nullopt;
  Integer result;
  mpz_fac_ui(result.backend().data(), *count);
  return result;
}

std::optional<Integer> exact_binomial(const Integer& n, const Integer& k) {
  if (n < 0 || k < 0) return std::nullopt;
  if (k > n) return Integer(0);
  const auto count = small_integer(std::min(k, n - k), kMaxExactBits / bit_size(n));
  if (!count) return std::nullopt;
  Integer result;
  mpz_bin_ui(result.backend().data(), n.backend().data(), *count);
  return result;
}

std::vector<std::pair<Integer, long>> prime_factors(const Integer& n) {
  free_caches_at_thread_exit();
  constexpr long kTrialPrimes = 1000;
  constexpr std::size_t kSplitBits = 64;
  std::vector<std::pair<Integer, long>> factors;
  Integer rest = n;
  const auto divide_out = [&](const Integer& prime) {
    const long power = mpz_remove(rest.backend().data(), rest.backend().data(), prime.backend().data());
    factors.emplace_back(prime, power);
  };
  for (long i = 0; i < kTrialPrimes && bit_size(rest) > kSplitBits; ++i) {
    const unsigned long prime = n_primes_arr_readonly(kTrialPrimes)[i];
    if (mpz_divisible_ui_p(rest.backend().data(), prime) != 0) divide_out(prime);
  }
  if (bit_size(rest) > kSplitBits) {
    factors.emplace_back(rest, 1);
  } else if (rest > 1) {
    n_factor_t small;
    n_factor_init(&small);
    n_factor(&small, rest.convert_to<unsigned long>(), 1);
    for (int i = 0; i < small.num; ++i) factors.emplace_back(small.p[i], small.exp[i]);
  }
  return factors;
}

Rational simplest_between(const Rational& lo, const Rational& hi) {
  if (hi < lo) return simplest_between(hi, lo);
  if (lo <= 0 && hi >= 0) return 0;
  if (hi < 0) return -simplest_between(-hi, -lo);
  if (ceil(lo) <= hi) return ceil(lo);
  Fmpz above, below;
  _fmpq_simplest_between(above, below, Fmpz(top(lo)), Fmpz(bottom(lo)), Fmpz(top(hi)), Fmpz(bottom(hi)));
  return Rational(to_integer(above)) / Rational(to_integer(below));
}

Rational parse_decimal(std::string_view text) {
  const auto whole_number = [&](std::string digits) {
    if (digits.starts_with('+')) digits.erase(0, 1);
    Integer n;
    if (mpz_set_str(n.backend().data(), digits.c_str(), 10) != 0)
      throw InputError(fmt::format("{} is not a number", text));
    return n;
  };
  const std::size_t e = text.find_first_of("eE");
  std::string digits(text.substr(0, e));
  std::optional<Rational> scale;
  if (text.size() < kMaxExactBits / 3) {
    Integer exponent = e == std::string_view::npos ? 0 : whole_number(std::string(text.substr(e + 1)));
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
      digits.erase(point, 1);
      exponent -= digits.size() - point;
    }
    scale = exact_power(10, exponent);
  }
  if (!scale)
    throw TooLarge(fmt::format("a number may be written with at most {} digits; write a power such as 10^(10^9)",
                               kMaxExactBits / 3));
  return whole_number(digits) * *scale;
}

std::string to_string(const Rational& x) { return x.str(); }

std::string decimal_text(const Rational& x) {
  const std::size_t places = bit_size(denominator(x));
  const Rational shifted = abs(x) * pow(Integer(10), static_cast<unsigned>(places));
  if (is_integer(x) || !is_integer(shifted)) return to_string(x);
  std::string digits = fmt::format("{:0>{}}", numerator(shifted).str(), places + 1);
  digits.insert(digits.size() - places, ".");
  return (x < 0 ? "-" : "") + digits.substr(0, digits.find_last_not_of('0') + 1);
}

}  // namespace regret
