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

}  // namespace
}  // namespace regret
