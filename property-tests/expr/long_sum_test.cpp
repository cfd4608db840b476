#include "regretcheck/expr/long_sum.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "expr/reference.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::testing {
namespace {

Expr term_in_t(const std::string& text) {
  Scope scope;
  scope.declare("t");
  return expand(parse_expr(text, scope));
}

Ball summed(const std::string& term, const Integer& from, const Integer& to, long bits = 100) {
  return long_sum(term_in_t(term), "t", from, to, bits);
}

Ball each_term_afresh(const std::string& term, long from, long to, long bits) {
  Evaluator<Ball> at({"t"}, bits);
  const std::size_t value = at.add(term_in_t(term));
  Ball total(0, bits);
  for (long t = from; t <= to; ++t) {
    at.move_to(std::vector{Ball(t, bits)});
    total = total + at[value];
  }
  return total;
}

TEST(LongSum, AgreesWithClosedForms) {
  for (const auto& [term, value] : std::vector<std::pair<std::string, std::string>>{
           {"1/(t*(t + 1))", "1 - 1/(10^15 + 1)"},
           {"ln(t)", "ln(factorial(10^15))"},
           {"sqrt(t) - sqrt(t - 1)", "sqrt(10^15)"},
           {"t^2/3", "10^15*(10^15 + 1)*(2*10^15 + 1)/18"},
           {"exp(-t/10^5)", "(1 - exp(-10^10))/(exp(1/10^5) - 1)"},
           {"1e-300*abs(t - 10^9)", "1e-300*(10^9*(10^9 - 1) + (10^15 - 10^9)*(10^15 - 10^9 + 1))/2"},
           {"1/((t - 10^7 - 1/2)*(t - 10^7 + 1/2))", "1/(1/2 - 10^7) - 1/(10^15 - 10^7 + 1/2)"},
           {"floor(t/10^14)", "45*10^14 + 10"},
       }) {
    const Ball ball = summed(term, 1, 1'000'000'000'000'000, 128);
    EXPECT_TRUE(ball.overlaps(enclose(parse_expr(value), 400))) << term;
    EXPECT_GE(ball.accurate_bits(), 60) << term;
  }
}

TEST(LongSum, KeepsWholeNumbersExactUnderAJump) {
  const Ball ball = summed("step(3^(20 - t) - 1)", 0, 2000);
  EXPECT_TRUE(ball.is_exact() && ball.contains(21));
}

// 40 bits bring the contour in from 3,200 terms.
RC_GTEST_PROP(LongSum, AgreesWithAddingEveryTerm, ()) {
  const std::string term = fmt::format("({})/(1/3 + (t - {})^2/10^6)", random_text(2, {"t"}), pick(0, 3000));
  const long from = pick(-600, 600);
  RC_PRE(term_in_t(term).size() < 40U);
  const Ball quick = summed(term, from, from + 3300, 40), slow = each_term_afresh(term, from, from + 3300, 100);
  RC_ASSERT(quick.overlaps(slow));
  RC_ASSERT(slow.is_finite() || !quick.is_finite());
}

TEST(LongSum, CarriesFactorialsAndPowersFromTermToTerm) {
  for (const char* term : {"binomial(1500, t)*(1/3)^t*(2/3)^(1500 - t)", "binomial(2*t, t)/4^t", "(-1)^t/factorial(t)",
                           "binomial(t, 700)*2^(-t/2)", "binomial(2500 - t, t)", "factorial(2000 - t)*0^t + 1",
                           "binomial(3*t, 2000 - t)"}) {
    const Ball ball = summed(term, 0, 2000);
    EXPECT_TRUE(ball.overlaps(each_term_afresh(term, 0, 2000, 200))) << term;
    EXPECT_GE(ball.accurate_bits(), 70) << term;
  }
  EXPECT_TRUE(summed("binomial(100000, t)*(1/3)^t*(2/3)^(100000 - t)", 0, 100'000).contains(1));
}

TEST(LongSum, SaysNothingIfATermIsUndefined) {
  for (const char* term :
       {"1/(t - 765432)", "sqrt(999999 - t)", "ln(abs(t - 500000))", "factorial(1500 - t)", "binomial(3000, 1500 - t)",
        "binomial(1500 - t, 2)", "0^(5 - t)", "(-2)^(t/2)", "sqrt(step(t - 5)*(1/3 - 1/3 - 1e-99))/t"}) {
    EXPECT_FALSE(summed(term, 1, 1'000'000).is_finite()) << term;
  }
}

TEST(LongSum, OfExactTermsIsExact) { EXPECT_TRUE(summed("min(t, 5)", 1, 50'000).is_exact()); }

TEST(LongSum, StopsAtADeadline) {
  const Deadline deadline(0);
  EXPECT_THROW(summed("(-1)^t/t", 1, 9'000'000), TimedOut);
}

}  // namespace
}  // namespace regret::testing
