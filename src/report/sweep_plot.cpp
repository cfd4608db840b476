#include "regretcheck/report/sweep_plot.hpp"

#include <fmt/format.h>

#include <cmath>

namespace regret::report {

Plot sweep_plot(const SweepResult& result) {
  const Simulation& request = result.points.front().request;
  Plot plot{"Regret on " + request.problem,
            {result.names.front(), true},
            {fmt::format("expected regret ± {} standard errors", kBarErrors), true}};
  for (const SweepSeries& series : result.series) {
    Series drawn{series.label.empty() ? request.learner : series.label, {}, Series::Style::MarkedLine};
    if (series.exponent) drawn.name += fmt::format(" (slope {:.3f})", series.exponent->mean);
    const bool words = std::ranges::any_of(series.x, [](double x) { return std::isnan(x); });
    if (words) plot.x = {result.names.front() + ", numbered in the order given", false};
    for (std::size_t i = 0; i < series.x.size(); ++i) {
      const auto [mean, error] = series.regret[i];
      drawn.points.push_back({words ? i + 1.0 : series.x[i], mean, std::isnan(error) ? 0 : kBarErrors * error});
      plot.x.logarithmic = plot.x.logarithmic && series.x[i] > 0;
      plot.y.logarithmic = plot.y.logarithmic && mean > 0;
    }
    std::ranges::sort(drawn.points, {}, &Point::x);
    plot.series.push_back(drawn);
  }
  return plot;
}

}  // namespace regret::report
