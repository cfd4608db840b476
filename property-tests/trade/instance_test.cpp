#include "regretcheck/trade/instance.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/curve.hpp"
#include "regretcheck/trade/feedback.hpp"
#include "regretcheck/trade/smoothness.hpp"

namespace regret::trade {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string piece_text(const std::string& seller, const std::string& buyer, const std::string& amount) {
  return fmt::format("[[piece]]\nseller = {}\nbuyer = {}\n{}\n", seller, buyer, amount);
}

std::string on_square(const std::string& density) {
  return piece_text("[0, 1]", "[0, 1]", "density = \"" + density + "\"");
}
Instance normalized(const std::string& pieces) { return parse_instance("normalize = true\n" + pieces, "f"); }
bool is_exactly(const Real& value, const std::string& formula) {
  return value.exact() && compare(*value.exact(), parse_expr(formula)) == 0;
}

TEST(InstanceFile, ErrorsNameThePlaceAndTheValue) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {on_square("2"), "f:1:1: the total mass must be 1, but is 2"},
           {on_square("1 + 1e-30"), "but is 1000000000000000000000000000001/"},
           {on_square("exp(s*b)"), "the total mass must be 1, but is about 1.3179"},
           {"normalize = true\n" + on_square("0"), "f:1:13: the total mass must be positive"},
           {on_square("4*s - 1"), "f:4:12: the density must not be negative, but it is -"},
           {on_square("(s - 1/3)^2 + (b - 1/7)^2 - 1e-20"), "must not be negative"},
           {on_square("2") + piece_text("[0, 0.25]", "[0, 1]", "density = -4"),
            "f:8:11: the density must not be negative, but the pieces add up to -2 at s = 1/8"},
           {on_square("2") + piece_text("0.5", "0.5", "mass = -1"),
            "the mass must not be negative, but it is -1 at s = 1/2, b = 1/2"},
           {on_square("2") + piece_text("0.5", "[0, 1]", "mass = -1"), "per unit of length must not be negative"},
           {on_square("1/(b - s)^2"), "f:4:12: the density must be defined, with no pole"},
           {on_square("1/(2*s^2 - 1)^2"), "pole"},
           {on_square("1/0"), "f:4:12: 1/0 is undefined"},
           {on_square("x"), "f:4:12: unknown name x"},
           {piece_text("[0, 1.5]", "[0, 1]", "mass = 1"),
            "f:2:14: a piece must lie in the unit square, but 'seller' reaches 3/2"},
           {piece_text("[1, 0]", "[0, 1]", "mass = 1"), "f:2:10: 'seller' must run from low to high, but is [1, 0]"},
           {piece_text("[0, 1]", "[\"s\", 1]", "mass = 1"), "'buyer' may not depend on s or b"},
           {piece_text("[0, 1]", "[0, 1]", "densty = 1"), "f:4:1: unknown key 'densty'; did you mean 'density'?"},
           {piece_text("[0, 1]", "[0, 1]", "mass = 1\ndensity = 1"), "but has both"},
           {piece_text("0.5", "[0, 1]", "density = 1"), "a density needs a range"},
           {"normalise = true\n" + on_square("1"), "did you mean 'normalize'?"},
           {"", "at least one [[piece]]"},
       }) {
    EXPECT_THAT([&file = text] { parse_instance(file, "f"); }, ThrowsMessage<InputError>(HasSubstr(message))) << text;
  }
}

TEST(InstanceFile, SettingsMustExistAndMeetTheRequirement) {
  EXPECT_THAT([] { load_instance("perturbed", {{"v", "0.9"}}); },
              ThrowsMessage<Undefined>(HasSubstr("but eps = 1/50, v = 9/10")));
  EXPECT_THAT([] { load_instance("perturbed", {{"epz", "0.01"}}); },
              ThrowsMessage<InputError>(HasSubstr("did you mean 'eps'?")));
  EXPECT_THAT([] { load_instance("bse"); }, ThrowsMessage<InputError>(HasSubstr("did you mean 'base'?")));
  const auto pair = load_instances({"base", "perturbed"}, {{"v", "1/3 + eps"}});
  EXPECT_TRUE(is_exactly(max_gft(pair[1]).at[0].from, "1/3 + 1/50"));
  EXPECT_THAT([] { Prices(1, Rational(1, 2)); }, ThrowsMessage<InputError>(HasSubstr("p = 1 and q = 1/2")));
}

TEST(InstanceFile, TwoBoxesAreIntegratedRightly) {
  const Instance instance = normalized(piece_text("[0, \"1/6\"]", "[0.5, \"2/3\"]", "density = 1") +
                                       piece_text("[0, \"1/6\"]", "[\"5/6\", 1]", "density = 2"));
  EXPECT_EQ(expected_gft(instance, Prices::single(Rational(1, 4))).rational(), Rational(13, 18));
}

TEST(InstanceFile, TiesTradeExactly) {
  const Instance instance = normalized(piece_text("0.1", "0.3", "mass = 1") + piece_text("0.3", "0.7", "mass = 1"));
  const Maximum top = max_gft(instance);
  EXPECT_TRUE(is_exactly(top.value, "3/10"));
  ASSERT_EQ(top.at.size(), 1);
  EXPECT_TRUE(is_exactly(top.at[0].from, "0.1 + 0.2") && is_exactly(top.at[0].to, "3/10"));
  EXPECT_TRUE(is_exactly(smoothness(instance), "0"));
  const Prices high = Prices::single(Rational(9, 10));
  const std::vector<Value> certain = feedback_law(instance, high),
                           spread = feedback_law(load_instance("uniform"), high);
  EXPECT_TRUE(kl_divergence(spread, certain).is_infinite());
  EXPECT_TRUE(is_exactly(kl_divergence(certain, spread).expr(), "ln(100/81)"));
  EXPECT_EQ(total_variation(certain, spread).rational(), Rational(19, 100));
}

TEST(Maximisers, HaveAClosedFormWhereThereIsOne) {
  EXPECT_TRUE(is_exactly(maximum(gft_curve(normalized(on_square("b")), Objective::Volume)).at[0].from, "1/sqrt(3)"));
  EXPECT_TRUE(
      is_exactly(maximum(gft_curve(normalized(on_square("b^4")), Objective::Volume)).at[0].from, "(1/6)^(1/5)"));
  EXPECT_TRUE(is_exactly(max_gft(normalized(on_square("max(0, b - s)"))).value, "7/16"));
  EXPECT_TRUE(is_exactly(max_gft(normalized(on_square("1/(2 + b - s)"))).at[0].from, "1/2"));
  EXPECT_TRUE(
      is_exactly(max_gft(normalized(piece_text("[0, \"1/sqrt(2)\"]", "[0, 1]", "mass = 1"))).at[0].from, "1/2"));
}

TEST(Maximisers, FillAPlateauWhoseFormulaDoesNotLookConstant) {
  const Instance instance = normalized(piece_text("[0, 0.5]", "[0.5, 1]", "density = '1/(s + sqrt(2))'") +
                                       piece_text("[0, 0.25]", "[0.25, 0.5]", "density = '2*sqrt(2)/(sqrt(2)*b + 2)'"));
  const Maximum top = maximum(gft_curve(instance, Objective::Volume));
  ASSERT_EQ(top.at.size(), 1);
  EXPECT_TRUE(is_exactly(top.at[0].from, "1/4") && is_exactly(top.at[0].to, "1/2"));
}

TEST(Maximisers, AreFoundBesideAnEndTooSmallToWriteOut) {
  const Instance instance = normalized(piece_text("['2^(-2^21)', 1]", "[0, 1]", "mass = 1"));
  EXPECT_EQ(max_gft(instance).value.decimal(3), "0.125");
}

TEST(Maximisers, AreEnclosedWhereThereIsNone) {
  for (const char* density : {"1 + s^3*b^5 + s", "1/(1 + s + b)", "exp(s*b)", "b/(1 + s^2)"}) {
    const Instance instance = normalized(on_square(density));
    const Maximum top = max_gft(instance);
    ASSERT_EQ(top.at.size(), 1);
    EXPECT_FALSE(top.at[0].from.exact()) << density;
    const Rational p = parse_decimal(top.at[0].from.decimal(25)), step = parse_decimal("1e-9");
    const auto at = [&](const Rational& price) { return expected_gft(instance, Prices::single(price)).expr(); };
    EXPECT_EQ(top.value.decimal(25), Value(at(p)).decimal(25)) << density;
    EXPECT_EQ(try_compare(at(p - step), top.value), -1) << density;
    EXPECT_EQ(try_compare(at(p + step), top.value), -1) << density;
  }
}

TEST(Smoothness, FindsTheTopOfADensityWhereverItIs) {
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("s*(1 - s)*b*(1 - b)"))), "4/9"));
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("1 + s*b + s"))), "7/12"));
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("1 - (s - 1/3)^2 - (b - 1/2)^2"))), "29/36"));
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("1 - (b - s)^2"))), "5/6"));
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("abs(b - s)"))), "1/3"));
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("1 + 0^s"))), "1"));
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("1 + s*b + 5*0^s"))), "5/8"));
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("1 + s + 5*0^abs(s - 1/2)"))), "3/4"));
  const Real bell = smoothness(normalized(on_square("exp((s - 0.3)*(b - 0.7) - (s - 0.3)^2 - (b - 0.7)^2)")));
  EXPECT_EQ(bell.decimal(),
            Value(parse_expr("integral(s, -0.3, 0.7, integral(b, -0.7, 0.3, exp(s*b - s^2 - b^2)))")).decimal());
  const Real enclosed = smoothness(normalized(on_square("1 + s - s^3 + b - b^3")));
  EXPECT_EQ(enclosed.decimal(), Value(parse_expr("(3/2)/(1 + 4/sqrt(27))")).decimal());
  const std::string cancelled = piece_text("0.5", "0.5", "mass = 1") + piece_text("0.5", "0.5", "mass = -1");
  EXPECT_TRUE(is_exactly(smoothness(normalized(on_square("1") + cancelled)), "1"));
}

}  // namespace
}  // namespace regret::trade
