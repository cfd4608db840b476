#include "regretcheck/exact/rational.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace regret {
namespace {

TEST(Rational, PowersAreExactOrAbsent) {
  EXPECT_EQ(exact_power(Rational(1000) / 27, Rational(-2) / 3), Rational(9) / 100);
  EXPECT_EQ(exact_power(0, 0), Rational(1));
  EXPECT_FALSE(exact_power(2, Rational(1) / 2));
  EXPECT_FALSE(exact_power(-8, Rational(1) / 3));
  EXPECT_FALSE(exact_power(0, -1));
  EXPECT_FALSE(exact_power(9, 387420489));
}

RC_GTEST_PROP(Rational, PrimeFactorsMultiplyBack, (std::uint32_t a, std::uint64_t b)) {
  const Integer n = (Integer(a) + 1) * (Integer(b) + 1);
  Integer product = 1;
  for (const auto& [prime, power] : prime_factors(n)) product *= pow(prime, static_cast<unsigned>(power));
  RC_ASSERT(product == n);
}

RC_GTEST_PROP(Rational, NothingBetweenIsSimpler, (std::int8_t a, std::uint8_t b)) {
  const Rational lo = Rational(a) / 37, hi = lo + Rational(b) / 1001;
  const Rational simplest = simplest_between(lo, hi);
  RC_ASSERT(lo <= simplest && simplest <= hi);
  for (Integer smaller = 1; smaller < denominator(simplest); ++smaller) RC_ASSERT(ceil(lo * smaller) > hi * smaller);
}

RC_GTEST_PROP(Rational, DecimalTextReadsBack, (std::uint32_t digits)) {
  const Rational x = digits * *exact_power(10, *rc::gen::inRange(-20, 5));
  RC_ASSERT(parse_decimal(decimal_text(x)) == x);
}

}  // namespace
}  // namespace regret
