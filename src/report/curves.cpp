#include "regretcheck/report/curves.hpp"

#include <cmath>

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::report {

std::vector<Point> sample(const Expr& formula, const std::string& variable, const std::vector<Rational>& values) {
  constexpr long kBits = 64;
  Evaluator<Ball> evaluator({variable}, kBits);
  const std::size_t handle = evaluator.add(formula);
  std::vector<Point> points;
  for (const Rational& value : values) {
    checkpoint();
    const Ball at(value, kBits);
    evaluator.move_to({&at, 1});
    points.push_back({at.to_double(), evaluator[handle].is_finite() ? evaluator[handle].to_double() : NAN});
  }
  return points;
}

Series curve_series(const std::string& name, const std::vector<trade::Arc>& curve) {
  constexpr double kPointsAcross = 300;
  Series series{name, {}};
  for (const trade::Arc& arc : curve) {
    const double from = Value(arc.from).to_double(), to = Value(arc.to).to_double();
    const int steps = std::max(2, static_cast<int>((to - from) * kPointsAcross));
    std::vector<Rational> prices;
    for (int step = 0; step <= steps; ++step)
      prices.emplace_back(std::lerp(from, to, static_cast<double>(step) / steps));
    const Point gap{NAN, NAN};
    if (!arc.includes_from) series.points.push_back(gap);
    for (const Point& point : sample(arc.formula, trade::kPrice, prices)) series.points.push_back(point);
    if (!arc.includes_to) series.points.push_back(gap);
  }
  return series;
}

Plot curve_plot(const std::string& title, const std::string& objective, const std::vector<trade::Arc>& curve,
                const trade::Maximum& top) {
  Series maximisers{"maximum", {}, Series::Style::Markers};
  for (const trade::Maximiser& at : top.at) {
    for (const trade::Real& price : {at.from, at.to})
      maximisers.points.push_back({price.to_double(), top.value.to_double()});
  }
  return {.title = title,
          .x = {.label = "price p", .range = {{0, 1}}},
          .y = {.label = "expected " + objective},
          .series = {curve_series("", curve), maximisers}};
}

}  // namespace regret::report
