#include "regretcheck/exact/roots.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace regret {
namespace {

// The product of x^3 - k/64 has the cube roots of those fractions, of which some are rational.
RC_GTEST_PROP(RealRoots, AreFoundOnceEach, ()) {
  const auto planted = *rc::gen::container<std::vector<int>>(5, rc::gen::inRange(-20, 80));
  std::vector<Rational> polynomial{1};
  std::set<int> inside;
  for (const int k : planted) {
    polynomial.insert(polynomial.begin(), 3, 0);
    for (std::size_t i = 3; i < polynomial.size(); ++i) polynomial[i - 3] -= polynomial[i] * k / 64;
    if (k > 0 && k < 64) inside.insert(k);
  }
  for (const RealRoot& root : real_roots(polynomial, 0, 1)) {
    const Ball x = root.ball(200);
    RC_ASSERT(x.accurate_bits() > 190);
    RC_ASSERT(std::erase_if(inside, [&](int k) { return (x * x * x).contains(Rational(k, 64)); }) == 1U);
  }
  RC_ASSERT(inside.empty());
}

// x^200 + x - 1 keeps the degree past factoring. The rational roots fall on a cut, on an end, and on neither.
TEST(RealRoots, AreFoundWithoutFactoring) {
  std::vector<Rational> polynomial(201);
  polynomial[0] = -1;
  polynomial[1] = polynomial[200] = 1;
  for (const Rational& root : {Rational(1, 2), Rational(1), Rational(3, 7), Rational(5, 16)}) {
    polynomial.insert(polynomial.begin(), 0);
    for (std::size_t i = 1; i < polynomial.size(); ++i) polynomial[i - 1] -= polynomial[i] * root;
  }
  std::multiset<Rational> rational;
  int others = 0;
  for (const RealRoot& root : real_roots(polynomial, 0, 1)) {
    if (root.lo == root.hi) {
      rational.insert(root.lo);
      continue;
    }
    const Ball x = root.ball(3000);
    EXPECT_GT(x.accurate_bits(), 2990);
    EXPECT_TRUE((pow(x, Ball(200, 64)) + x).contains(1));
    ++others;
  }
  EXPECT_THAT(rational, ::testing::ElementsAre(Rational(5, 16), Rational(3, 7), Rational(1, 2)));
  EXPECT_EQ(others, 1);
}

}  // namespace
}  // namespace regret
