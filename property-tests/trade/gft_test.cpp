#include "regretcheck/trade/gft.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <boost/math/quadrature/gauss.hpp>
#include <random>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/trade/constants.hpp"
#include "regretcheck/trade/curve.hpp"
#include "regretcheck/trade/feedback.hpp"
#include "regretcheck/trade/smoothness.hpp"
#include "trade/random_instance.hpp"

namespace regret::trade::testing {
namespace {

using Payoff = std::function<double(double s, double b)>;

// Cell by cell of the half grid, on each of which the payoff and the density are smooth.
double by_gauss_rule(const RandomInstance& instance, const Payoff& payoff) {
  const auto over = [](int from, int to, bool average, const std::function<double(double)>& f) {
    if (from == to) return f(1.0 * from / kGrid);
    double total = 0;
    for (int i = 2 * from; i < 2 * to; ++i) {
      total += boost::math::quadrature::gauss<double, 7>::integrate(f, 0.5 * i / kGrid, 0.5 * (i + 1) / kGrid);
    }
    return average ? total * kGrid / (to - from) : total;
  };
  const auto integral = [&](const Payoff& f) {
    double total = 0;
    for (const RandomPiece& piece : instance.pieces) {
      const bool even = !piece.is_rectangle();
      total += piece.weight * over(piece.s0, piece.s1, even, [&](double s) {
                 return over(piece.b0, piece.b1, even,
                             [&](double b) { return f(s, b) * (even ? 1.0 / 16 : kShapes[piece.shape].at(s, b)); });
               });
    }
    return total;
  };
  return integral(payoff) / integral([](double, double) { return 1; });
}

Payoff paid_on_a_trade(Objective objective, double p, double q) {
  return [=](double s, double b) {
    const std::array worth{(b - q) + (p - s), b - s, q - p, 1.0};
    return s <= p && q <= b ? worth[static_cast<int>(objective)] : 0;
  };
}

Expr curve_at(const std::vector<Arc>& curve, const Expr& p) {
  std::vector<Expr> values;
  for (const Arc& arc : curve) {
    if (compare(arc.from, p) < (arc.includes_from ? 1 : 0) && compare(p, arc.to) < (arc.includes_to ? 1 : 0)) {
      values.push_back(substitute(arc.formula, {{kPrice, p}}));
    }
  }
  RC_ASSERT(!values.empty());
  RC_ASSERT(compare(values.front(), values.back()) == 0);
  return values.front();
}

Expr gft_at(const Instance& instance, const Expr& p) { return expected_gft(instance, Prices::single(p)).expr(); }

RC_GTEST_PROP(ExpectedGft, AgreesWithBoostQuadrature, ()) {
  const RandomInstance instance = random_instance(true);
  const auto [p, q] = random_prices();
  const auto objective = static_cast<Objective>(random_below(4));
  const Value value = expected_gft(instance.load(), {p, q}, objective);
  RC_ASSERT(value.exact().has_value());
  const double expected =
      by_gauss_rule(instance, paid_on_a_trade(objective, p.convert_to<double>(), q.convert_to<double>()));
  RC_ASSERT(std::abs(value.to_double() - expected) < 1e-11);
}

// By Hoeffding's inequality a correct value fails with probability 2 exp(-2 n 0.01^2) < 1e-8.
TEST(ExpectedGft, AgreesWithSampledValuations) {
  constexpr int kSamples = 100'000;
  const RandomInstance instance{{{0, 8, 0, 8, 1, 3}, {0, 4, 2, 8, 3, 1}, {1, 3, 4, 8, -2, 1}}};
  std::mt19937_64 engine(1);  // NOLINT(bugprone-random-generator-seed): the test is repeatable
  const auto uniform = [&] { return static_cast<double>(engine() >> 11) * 0x1p-53; };
  const Payoff payoff = paid_on_a_trade(Objective::Surplus, 0.3, 0.45);
  double total = 0;
  for (int accepted = 0; accepted < kSamples;) {
    const double s = uniform(), b = uniform();
    double density = 0;
    for (const RandomPiece& piece : instance.pieces) {
      const bool inside =
          piece.s0 <= s * kGrid && s * kGrid < piece.s1 && piece.b0 <= b * kGrid && b * kGrid < piece.b1;
      density += inside ? piece.weight * kShapes[piece.shape].at(s, b) : 0;
    }
    if (8 * uniform() >= density) continue;
    total += payoff(s, b);
    ++accepted;
  }
  const Prices prices(Rational(3, 10), Rational(9, 20));
  EXPECT_NEAR(expected_gft(instance.load(), prices).to_double(), total / kSamples, 0.01);
  // The planted fault: welfare in place of the paper's GFT.
  EXPECT_GT(expected_gft(instance.load(), prices, Objective::Welfare).to_double(), total / kSamples + 0.01);
}

RC_GTEST_PROP(ExpectedGft, OnePriceIsNeverWorseThanTwo, ()) {  // Observation 1
  const Instance instance = random_instance(true).load();
  const auto [p, q] = random_prices();
  RC_ASSERT(compare(expected_gft(instance, {p, q}).expr(), gft_at(instance, p)) <= 0);
}

RC_GTEST_PROP(ExpectedGft, IsLipschitzAndSoAGridLosesLittle, ()) {  // Lemma 1, with its sharp constant, and Claim 1
  const Instance instance = random_instance(false, 2).load();
  const auto [p, q] = random_prices();
  const Expr sigma = smoothness(instance).exact().value();
  RC_ASSERT(compare(abs(gft_at(instance, p) - gft_at(instance, q)), (q - p) / (2 * sigma)) <= 0);
  const int prices = 1 + random_below(6);
  Expr on_grid = 0;
  for (int k = 1; k <= prices; ++k) on_grid = max(on_grid, gft_at(instance, Rational(k, prices)));
  RC_ASSERT(try_compare(max_gft(instance).value, on_grid + 1 / (sigma * prices)) == std::optional(-1));
}

RC_GTEST_PROP(GftCurve, GivesTheValueAtEveryPriceAndItsMaximum, ()) {
  const Instance instance = random_instance(true, random_below(5) == 0 ? 4 : 3).load();
  const Objective objective = random_below(2) == 0 ? Objective::Surplus : Objective::Volume;
  const std::vector<Arc> curve = gft_curve(instance, objective);
  const Maximum top = maximum(curve);
  for (int k = 0; k <= 2 * kGrid; ++k) {
    const Expr p = Rational(k, 2 * kGrid), value = curve_at(curve, p);
    RC_ASSERT(compare(value, expected_gft(instance, Prices::single(p), objective).expr()) == 0);
    const bool listed = std::ranges::any_of(
        top.at, [&](const Maximiser& at) { return try_compare(at.from, p) <= 0 && try_compare(p, at.to) <= 0; });
    RC_ASSERT(try_compare(value, top.value) == std::optional(listed ? 0 : -1));
  }
  const Expr near = top.at[0].from.exact().value_or(Rational(top.at[0].from.to_double()));
  RC_ASSERT(std::abs(Value(curve_at(curve, near)).to_double() - top.value.to_double()) < 1e-12);
}

RC_GTEST_PROP(FeedbackLaw, SumsToOneAndAgreesWithBoostQuadrature, ()) {
  const RandomInstance instance = random_instance(true);
  const auto [exact_p, exact_q] = random_prices();
  const std::vector<Value> law = feedback_law(instance.load(), {exact_p, exact_q});
  RC_ASSERT(compare(law[0].expr() + law[1].expr() + law[2].expr() + law[3].expr(), 1) == 0);
  const double p = exact_p.convert_to<double>(), q = exact_q.convert_to<double>();
  const int outcome = random_below(4);
  const double expected =
      by_gauss_rule(instance, [&](double s, double b) { return 2 * (s <= p) + (q <= b) == outcome; });
  RC_ASSERT(std::abs(law[outcome].to_double() - expected) < 1e-11);
}

RC_GTEST_PROP(Smoothness, OfAHistogramIsOneOverItsHighestCell, ()) {
  const RandomInstance instance = random_instance(false, 1);
  int highest = 0, total = 0;
  for (int cell = 0; cell < kGrid * kGrid; ++cell) {
    int height = 0;
    for (const RandomPiece& piece : instance.pieces) {
      const int s = cell / kGrid, b = cell % kGrid;
      height += piece.s0 <= s && s < piece.s1 && piece.b0 <= b && b < piece.b1 ? piece.weight : 0;
    }
    highest = std::max(highest, height);
    total += height;
  }
  RC_ASSERT(smoothness(instance.load()).exact().value() == Expr(Rational(total, highest * kGrid * kGrid)));
}

TEST(PaperInstances, HaveTheReferenceValues) {
  const Instance base = load_instance("base"), perturbed = load_instance("perturbed");
  const Prices exploring(Rational(2, 5), Rational(3, 4));
  EXPECT_EQ(expected_gft(perturbed, Prices::single(Rational(2, 5))).decimal(), "0.27803566089494794360");
  EXPECT_EQ(expected_gft(perturbed, exploring).decimal(), "0.10987156861980433144");
  EXPECT_EQ(feedback_law(base, exploring)[3].decimal(), "0.24466494254695214054");
  EXPECT_EQ(kl_divergence(feedback_law(base, exploring), feedback_law(perturbed, exploring)).decimal(),
            "0.00032814914040048400954");
  EXPECT_EQ(smoothness(perturbed).decimal(), "0.12438291059516110775");
  EXPECT_EQ(smoothness(load_instance("red")).exact(), Expr(Rational(3, 64)));
  EXPECT_EQ(max_gft(load_instance("blue")).at[0].from.exact(), Expr(Rational(3, 8)));
  EXPECT_EQ(gft_curve(base).size(), 5);
  const Maximum plateau = max_gft(base);
  EXPECT_EQ(compare(plateau.value.exact().value(), paper_constant("plateau").expr()), 0);
  ASSERT_EQ(plateau.at.size(), 1);
  EXPECT_EQ(plateau.at[0].from.exact(), Expr(Rational(1, 6)));
  EXPECT_EQ(plateau.at[0].to.exact(), Expr(Rational(1, 2)));
  const Expr p = Rational(41, 100), spike = Expr(Rational(1, 50)) * tent(Rational(2, 5), Rational(1, 50), p);
  EXPECT_EQ(compare(gft_at(perturbed, p) - gft_at(base, p), 216 * paper_constant("c_spike").expr() * spike), 0);
}

TEST(PaperInstances, MixAsTheoremTwoSays) {
  const Maximum mixed = max_gft(mixture({{3, load_instance("red")}, {3, load_instance("blue")}}));
  EXPECT_EQ(mixed.value.exact(), Expr(Rational(1, 3) - Rational(1, 24)));
}

}  // namespace
}  // namespace regret::trade::testing
