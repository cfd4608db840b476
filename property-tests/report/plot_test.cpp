#include "regretcheck/report/plot.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "regretcheck/report/curves.hpp"
#include "regretcheck/report/text.hpp"

namespace regret::report {
namespace {

using testing::HasSubstr;

TEST(Plot, TextStaysText) {
  const std::string text = "it's `date` <b> & \"x_1^2\" @0@ \\\nε";
  const std::string svg = to_svg({.title = text + "1",
                                  .x = {text + "2"},
                                  .y = {text + "3"},
                                  .series = {{text + "4", {{0, 0}, {1, 1}}}},
                                  .boxes = {{0, 1, 0, 1, text + "5"}}});
  for (const char* number : {"1", "2", "3", "4", "5"}) EXPECT_THAT(svg, HasSubstr(escape_markup(text) + number));
  EXPECT_THAT(svg, testing::Not(HasSubstr("<b>")));
}

TEST(Plot, DrawsWhateverPointsItIsGiven) {
  for (const std::vector<Point>& points :
       std::vector<std::vector<Point>>{{},
                                       {{1, 1, NAN}},
                                       {{1, 0}, {2, 0}},
                                       {{1, 5}, {2, 5}},
                                       {{1, 1, 9}, {NAN, 1}, {1e18, INFINITY}, {1e18, 1e13}}}) {
    for (const bool logarithmic : {false, true}) {
      const Plot plot{
          .x = {"x", logarithmic}, .y = {"y", logarithmic}, .series = {{"regret", points, Series::Style::MarkedLine}}};
      EXPECT_THAT(to_svg(plot), HasSubstr("</svg>"));
    }
  }
}

TEST(Plot, ACurveFollowsItsFormula) {
  const Series series = curve_series("", trade::gft_curve(trade::load_instance("uniform")));
  EXPECT_GT(series.points.size(), 100U);
  for (const Point& point : series.points) EXPECT_NEAR(point.y, point.x * (1 - point.x) / 2, 1e-12);
}

TEST(Plot, ACurveIsBrokenWhereItJumps) {
  const auto atom = trade::parse_instance("[[piece]]\nseller = 0.25\nbuyer = 0.75\nmass = 1", "atom.toml");
  const std::vector<Point> points = curve_series("", trade::gft_curve(atom)).points;
  for (std::size_t index = 1; index < points.size(); ++index)
    EXPECT_FALSE(std::abs(points[index].y - points[index - 1].y) > 0);
  EXPECT_TRUE(std::ranges::any_of(points, [](const Point& point) { return point.y == 0.5; }));
}

}  // namespace
}  // namespace regret::report
