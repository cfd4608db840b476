// Coq works each integral out from the integrand that it is shown, and takes no value from this program.
#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/coq/certificate.hpp"
#include "regretcheck/coq/check/session.hpp"
#include "regretcheck/coq/integrals/compact.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret::coq {
namespace {

constexpr long kIntegralSeconds = 600;

Script script_with_integrals(const std::string& text) {
  const Claim claim = parse_claim(text);
  return certificate(claim, prove(claim, kIntegralSeconds));
}

TEST(Integrals, CoqAcceptsEachKind) {
  Session session;
  for (const char* text : {
           "forall p in [0, 1]: integral(s, 0, p, integral(b, p, 1, b - s)) == p*(1 - p)/2",
           "forall p in [0, 1]: integral(s, 0, p, integral(b, p, 1, b - s)) < 1/8",
           "forall t in [1, inf): integral(x, 1, t, 1/x) == ln(t)",
           "integral(x, 0, 1, x*exp(x)) == 1",
           "forall c in [0, 1]: integral(x, 0, 1, abs(x - c)) == c^2 - c + 1/2",
           "forall t in [0, 1]: integral(x, 0, t, 2*x) < 1/4 or t >= 1/2",
           "forall t in [0, 1]: integral(x, 0, t, 2*x) > 1/4 -> t > 1/2",
       }) {
    EXPECT_EQ(session.check(script_with_integrals(text), kIntegralSeconds).error, "") << text;
  }
}

TEST(Integrals, CoqRejectsAChangedIntegrandLimitOrValue) {
  const Script script = script_with_integrals("forall p in [0, 1]: integral(x, 0, p, 3*x^2) == p^3");
  Session session;
  ASSERT_EQ(session.check(script, kIntegralSeconds).error, "");
  for (const auto& [old, changed] :
       {std::pair("3 * x ^ 2", "4 * x ^ 2"), std::pair(") 0 p", ") (1 / 2) p"), std::pair("= p ^ 3", "= p ^ 2")}) {
    Script forged = script;
    boost::replace_all(forged.body, old, changed);
    ASSERT_NE(forged.body, script.body) << old;
    EXPECT_NE(session.check(forged, kIntegralSeconds).error, "") << old;
  }
}

TEST(Integrals, CompactFormsKeepTheValueAndWriteEachLogarithmOnce) {
  Scope scope;
  for (const char* name : {"x", "c"}) scope.declare(name);
  const Expr e = parse_expr("(x + c)^3*ln(x) - c*x^2/7 + c/x", scope);
  const Expr nested = compact(Algebra().normal(e), "x");
  EXPECT_TRUE(simplify(nested - e).is_zero());
  const std::string text = to_string(nested);
  EXPECT_EQ(text.find("ln"), text.rfind("ln")) << text;
  EXPECT_FALSE(in_factors(e));

  const Expr polynomial = parse_expr("c*x^2/2 - c^3/2", scope);
  const Expr product = in_factors(polynomial).value_or(0);
  EXPECT_FALSE(product.is(Kind::Add));
  EXPECT_TRUE(simplify(product - polynomial).is_zero());
}

}  // namespace
}  // namespace regret::coq
