#include "regretcheck/sim/statistics.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>
#include <numeric>
#include <vector>

namespace regret {

Json to_json(const Estimate& estimate) {
  const Json error = std::isnan(estimate.standard_error) ? Json() : Json(estimate.standard_error);
  return {{"mean", estimate.mean}, {"stderr", error}};
}

void Moments::add(double value) {
  const double step = value - mean_;
  mean_ += step / ++count_;
  squares_ += step * (value - mean_);
}

double Moments::variance() const { return count_ > 1 ? squares_ / (count_ - 1) : NAN; }

Estimate Moments::estimate() const { return {mean_, std::sqrt(variance() / count_)}; }

Estimate fit_exponent(std::span<const double> x, std::span<const Estimate> y) {
  Moments log_x;
  Moments log_y;
  for (const double value : x) log_x.add(std::log(value));
  for (const Estimate& value : y) log_y.add(std::log(value.mean));
  const double spread = log_x.variance() * (x.size() - 1.0);
  double slope = 0;
  double noise = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double weight = (std::log(x[i]) - log_x.mean()) / spread;
    slope += weight * (std::log(y[i].mean) - log_y.mean());
    noise += std::pow(weight * y[i].standard_error / y[i].mean, 2);
  }
  double residuals = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    residuals += std::pow(std::log(y[i].mean) - log_y.mean() - slope * (std::log(x[i]) - log_x.mean()), 2);
  }
  const double scatter = x.size() > 2 ? residuals / (x.size() - 2.0) / spread : NAN;
  return {slope, std::sqrt(std::fmax(noise, scatter))};
}

double student_threshold(double probability, double degrees) {
  return quantile(complement(boost::math::students_t(degrees), probability / 2));
}

double chi_squared_tail(double statistic, double degrees) { return boost::math::gamma_q(degrees / 2, statistic / 2); }

double goodness_of_fit(std::span<const std::int64_t> counts, std::span<const double> law) {
  struct Cell {
    double seen = 0;
    double expected = 0;
  };
  constexpr double kLeastExpected = 10;
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  std::vector<Cell> cells(1);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (law[i] <= 0 && counts[i] > 0) return 0;
    if (cells.back().expected >= kLeastExpected) cells.emplace_back();
    cells.back().seen += counts[i];
    cells.back().expected += total * law[i];
  }
  if (const Cell last = cells.back(); cells.size() > 1 && last.expected < kLeastExpected) {
    cells.pop_back();
    cells.back() = {cells.back().seen + last.seen, cells.back().expected + last.expected};
  }
  double statistic = 0;
  for (const Cell& cell : cells) statistic += std::pow(cell.seen - cell.expected, 2) / cell.expected;
  return cells.size() > 1 ? chi_squared_tail(statistic, cells.size() - 1.0) : 1;
}

double agreement(const Estimate& first, const Estimate& second) {
  if (first.mean == second.mean) return 1;
  const double error = std::hypot(first.standard_error, second.standard_error);
  return std::erfc(std::abs(first.mean - second.mean) / error / std::numbers::sqrt2);
}

double hoeffding_radius(std::int64_t count, double range, double probability) {
  return range * std::sqrt(std::log(2 / probability) / (2.0 * count));
}

}  // namespace regret
