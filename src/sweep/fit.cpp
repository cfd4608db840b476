#include <fmt/ranges.h>

#include <cmath>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/sweep/sweep.hpp"

namespace regret {
namespace {

/// The number that the first variation has at a point; NaN for a word.
double abscissa(const std::string& name, const SweepPoint& point) {
  try {
    return real_within(name, parse_expr(point.values.front()), -HUGE_VAL, HUGE_VAL);
  } catch (const InputError&) {  // such as 1/sqrt(T), whose value the simulation reports
    const Json value = point.result.at("parameters").value(name.substr(name.find('.') + 1), Json());
    return value.is_number() ? value.get<double>() : NAN;
  }
}

/// Why no line can be fitted; empty if one can.
std::string obstacle_to_fit(const SweepSeries& series, const std::string& axis) {
  if (!std::ranges::all_of(series.x, [](double x) { return x > 0; }))
    return "the values of " + axis + " are not all positive numbers";
  if (std::ranges::count(series.x, series.x.front()) == std::ssize(series.x)) return axis + " has only one value";
  return std::ranges::all_of(series.regret, [](const Estimate& y) { return y.mean > 0; })
             ? ""
             : "the regret is not always positive";
}

Json json_or_null(const std::optional<Estimate>& estimate) { return estimate ? to_json(*estimate) : Json(); }

}  // namespace

Estimate SweepPoint::regret() const {
  const Json& estimate = result.at("regret");
  return {estimate.at("mean"), estimate.at("stderr").is_null() ? NAN : estimate.at("stderr").get<double>()};
}

SweepResult fit_sweep(const Sweep& sweep, std::vector<SweepPoint> points) {
  SweepResult result{.points = std::move(points)};
  for (const Variation& variation : sweep.vary) result.names.push_back(variation.name);
  const std::size_t width = sweep.vary.front().values.size();
  for (std::size_t index = 0; index < result.points.size(); ++index) {
    const SweepPoint& point = result.points[index];
    std::vector<std::string> others;
    for (std::size_t i = 1; i < result.names.size(); ++i) {
      if (result.names[i] != sweep.peak) others.push_back(result.names[i] + " = " + point.values[i]);
    }
    const std::string label = fmt::to_string(fmt::join(others, ", "));
    auto series = std::ranges::find(result.series, label, &SweepSeries::label);
    if (series == result.series.end()) series = result.series.insert(series, {label});
    if (series->x.size() < width) {
      series->x.push_back(abscissa(result.names.front(), point));
      series->regret.push_back(point.regret());
    } else if (point.regret().mean > series->regret[index % width].mean) {
      series->regret[index % width] = point.regret();
    }
  }

  Moments slopes;
  double variance = 0;
  for (SweepSeries& series : result.series) {
    if (const std::string obstacle = obstacle_to_fit(series, result.names.front()); !obstacle.empty()) {
      result.notes.push_back(
          fmt::format("No exponent{}{}: {}.", series.label.empty() ? "" : " for ", series.label, obstacle));
      continue;
    }
    series.exponent = fit_exponent(series.x, series.regret);
    slopes.add(series.exponent->mean);
    variance += std::pow(series.exponent->standard_error, 2);
  }
  if (slopes.count() == std::ssize(result.series)) {  // series that disagree widen the error
    result.exponent = {slopes.mean(),
                       std::fmax(std::sqrt(variance) / slopes.count(), slopes.estimate().standard_error)};
  }
  return result;
}

Json to_json(const SweepResult& result) {
  Json points = Json::array();
  for (const SweepPoint& point : result.points) {
    Json entry = {{"values", Json::object()}, {"horizon", point.request.horizon}, {"seed", point.request.seed}};
    for (std::size_t i = 0; i < result.names.size(); ++i) entry["values"][result.names[i]] = point.values[i];
    entry.update(point.result);
    points.push_back(entry);
  }
  Json series = Json::array();
  for (const SweepSeries& one : result.series)
    series.push_back({{"label", one.label}, {"exponent", json_or_null(one.exponent)}});
  return {{"points", points}, {"exponent", json_or_null(result.exponent)}, {"series", series}, {"notes", result.notes}};
}

}  // namespace regret
