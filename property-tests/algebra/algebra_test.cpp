#include "regretcheck/algebra/algebra.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "expr/reference.hpp"
#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::testing {
namespace {

Expr in_x_and_y(const std::string& text) {
  Scope scope;
  scope.declare("x");
  scope.declare("y");
  return parse_expr(text, scope);
}

// A point, and some random facts that hold at it.
struct Setting {
  WidePoint point;
  Facts facts;

  Setting() {
    const Bindings exact{{"x", random_rational()}, {"y", random_rational()}};
    for (const auto& [name, value] : exact) point[name] = wide(value.number());
    for (const char* text : {"x", "y", "x - y", "x + y - 1", "2 - x", "x*y - 1"}) {
      const Expr e = in_x_and_y(text);
      const Sign sign = sign_of(compare(substitute(e, exact), 0));
      if (pick(0, 1) == 0)
        facts = facts.with({e, sign | only_if(pick(0, 1) == 0, sign == Sign::Zero ? Sign::Positive : Sign::Zero)});
    }
  }
};

RC_GTEST_PROP(Simplify, KeepsTheValue, ()) {
  const Setting setting;
  const Expr e = in_x_and_y(random_text(3, {"x", "y"}));
  const Wide before = defined_reference(e, setting.point);
  try {
    RC_ASSERT(abs(reference(simplify(e, setting.facts), setting.point) - before) < 1e-60);
  } catch (const NoOpinion&) {
    RC_DISCARD("beside a singularity");
  }
}

RC_GTEST_PROP(Signs, NeverExcludeTheTrueOne, ()) {
  const Setting setting;
  const Expr e = in_x_and_y(random_text(3, {"x", "y"}));
  const Wide value = defined_reference(e, setting.point);
  RC_PRE(abs(value) > kBlur);
  RC_ASSERT(allows(Algebra(setting.facts).sign(e), sign_of(value.sign())));
}

TEST(Simplify, UsesALawOnlyWhereTheFactsAllowIt) {
  const Facts positive({{Expr::symbol("x"), Sign::Positive}, {Expr::symbol("y"), Sign::Positive}});
  for (const char* identity : {"sqrt(x^2) - x", "(x^2)^(3/2) - x^3", "abs(x*y) - x*y", "ln(x^2) - 2*ln(x)"}) {
    EXPECT_EQ(simplify(in_x_and_y(identity), positive), 0) << identity;
    EXPECT_NE(simplify(in_x_and_y(identity)), 0) << identity;
  }
}

TEST(Value, IntegralsAndSumsHaveTheirClosedForms) {
  const std::vector<std::pair<const char*, const char*>> pairs{
      {"integral(s, 0, 1/6, integral(b, 1/3, 1/2, (5 - 6*(s + b))/(6*(b - s))))", "ln(27/16)/18"},
      {"integral(x, -1, 2, abs(x)*exp(x))", "e^2 + 2 - 2/e"},
      {"integral(x, 1, 0, 1/((x + 1)*(x + 2)^2))", "1/6 - ln(4/3)"},
      {"integral(x, 0, 1, exp(-x^2/2))", "sqrt(2*pi)*(Phi(1) - 1/2)"},
      {"integral(x, 0, 1, sqrt(x)*(1 - x))", "4/15"},
      {"sum(t, 1, 1e9, t^2)", "1e9*(1e9 + 1)*(2e9 + 1)/6"},
      {"sum(t, 0, 5000, 2^-t)", "2 - 2^-5000"},
  };
  for (const auto& [text, closed] : pairs)
    EXPECT_EQ(Value(parse_expr(text)).exact(), Value(parse_expr(closed)).exact()) << text;
}

TEST(Value, WhatHasNoValueIsAnError) {
  for (const char* text : {"0*(1/0)", "ln(ln(4) - 2*ln(2))", "(-8)^(1/3)", "0^-1", "kl(1/2, 0)", "factorial(1/2)",
                           "integral(x, -1, 1, 1/x^2)", "sum(t, -3, 3, t/t)", "sum(t, 1, 5/2, t)",
                           "sum(t, 1, 9999999, 1/(t - 9999999))", "sum(t, 1, 5000, binomial(9, 3000 - t))"}) {
    EXPECT_THROW(Value{parse_expr(text)}, Undefined) << text;
  }
}

RC_GTEST_PROP(Value, DigitsAreRightToTheLastPlace, ()) {
  const Expr e = parse_expr(random_text(3));
  const Wide truth = defined_reference(e);
  RC_PRE(abs(truth) > 1e-40);
  const int digits = pick(1, 100);
  const Wide last_place = pow(Wide(10), floor(log10(abs(truth)) + kBlur) + 1 - digits);
  RC_ASSERT(abs(Wide(Value(e).decimal(digits)) - truth) <= last_place);
}

TEST(Value, ReachesAHundredThousandDigitsAndFarTails) {
  const Real<kMaxDigits + 10> root(Value(parse_expr("sqrt(2)")).decimal(kMaxDigits));
  EXPECT_LT(abs(root * root - 2), Real<kMaxDigits + 10>("3e-99999"));
  EXPECT_EQ(Value(parse_expr("1 - Phi(40)")).decimal(8), "3.6558935e-350");
  EXPECT_LT(abs(to_real<50>(Value(Expr::pi())) - acos(Real<50>(-1))), 1e-48);
}

}  // namespace
}  // namespace regret::testing
