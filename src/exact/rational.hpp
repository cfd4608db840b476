// Exact integers and rationals.
#pragma once

#include <boost/multiprecision/gmp.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace regret {

using Integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
using Rational = boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

/// Larger numbers are kept as formulas and enclosed, not written out.
inline constexpr std::size_t kMaxExactBits = 1 << 20;

bool is_integer(const Rational& x);
Integer floor(const Rational& x);
Integer ceil(const Rational& x);
/// The bits of the numerator or of the denominator, whichever has more.
std::size_t bit_size(const Rational& x);
std::size_t hash_of(const Rational& x);
/// x as a `long`, if it is an integer of magnitude at most `limit`.
std::optional<long> small_integer(const Rational& x, long limit = 1L << 62);

/// base^exponent, if that is defined, rational and within `kMaxExactBits`.
std::optional<Rational> exact_power(const Rational& base, const Rational& exponent);
/// n! and n choose k for natural numbers, if within `kMaxExactBits`.
std::optional<Integer> exact_factorial(const Integer& n);
std::optional<Integer> exact_binomial(const Integer& n, const Integer& k);

/// n >= 1 as a product of powers. The factors are prime, except that one that is hard to split is left whole.
std::vector<std::pair<Integer, long>> prime_factors(const Integer& n);

/// The rational with the least denominator in [lo, hi], and the least magnitude among those.
Rational simplest_between(const Rational& lo, const Rational& hi);

/// The value of digits such as "12", "0.1" or "1e-30". Throws `TooLarge` past `kMaxExactBits`.
Rational parse_decimal(std::string_view text);
/// "13/216", or "5".
std::string to_string(const Rational& x);
/// "2.26353537" for a decimal that ends; otherwise the fraction.
std::string decimal_text(const Rational& x);

}  // namespace regret
