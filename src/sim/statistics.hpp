// Means with their errors, fitted slopes, and the tests that sampled checks rest on.
#pragma once

#include <cstdint>
#include <span>

#include "regretcheck/support/json.hpp"

namespace regret {

struct Estimate {
  double mean = 0;
  double standard_error = 0;  ///< NaN if it cannot be told, as from one run
};

/// {"mean": ..., "stderr": ...}, with null for an unknown error.
Json to_json(const Estimate& estimate);

/// Welford's running mean and variance. Equal values give that value and variance 0, exactly.
class Moments {
 public:
  void add(double value);
  std::int64_t count() const { return count_; }
  double mean() const { return mean_; }
  /// Of one value, unbiased.
  double variance() const;
  Estimate estimate() const;

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// The least-squares slope of ln y against ln x, for positive x and y. Its error is the larger of what the points' own
/// errors imply and what their scatter about the line implies, so a bent curve does not pass for a precise power law.
Estimate fit_exponent(std::span<const double> x, std::span<const Estimate> y);

/// The value that Student's t exceeds in absolute value with this probability.
double student_threshold(double probability, double degrees);
/// The probability that a chi-squared variable exceeds `statistic`.
double chi_squared_tail(double statistic, double degrees);

/// The p-value of Pearson's test that `counts` were drawn from `law`. Outcomes expected fewer than ten times are
/// pooled. It is 0 if an outcome of probability 0 occurred.
double goodness_of_fit(std::span<const std::int64_t> counts, std::span<const double> law);
/// The two-sided p-value, in the normal approximation, of two independent estimates having one expectation.
double agreement(const Estimate& first, const Estimate& second);
/// A mean of `count` independent values in an interval of length `range` strays further than this from its expectation
/// with at most this probability (Hoeffding).
double hoeffding_radius(std::int64_t count, double range, double probability);

}  // namespace regret
