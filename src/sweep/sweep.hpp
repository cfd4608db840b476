// A grid of simulations, and the power law that fits their regret.
#pragma once

#include "regretcheck/sim/simulation.hpp"
#include "regretcheck/sweep/ranks.hpp"

namespace regret {

inline constexpr std::size_t kMaxSweepPoints = 10'000;

/// `name` is an option, a parameter of the learner or else a setting, tried in that order. "param.NAME" and "set.NAME"
/// say which, and "T" is the horizon.
struct Variation {
  std::string name;
  std::vector<std::string> values;
};

/// From "V1,V2,...". A comma inside parentheses belongs to its value.
Variation parse_variation(const std::string& name, const std::string& values);

struct Sweep {
  Simulation base;
  std::vector<Variation> vary;  ///< every combination is a point; the first is the axis of the fit
  std::string peak;             ///< a varied name over which the fit takes the greatest regret; may be empty
  std::string out;              ///< a file that keeps finished points, and from which they are resumed; may be empty
};

struct SweepPoint {
  std::vector<std::string> values;  ///< one for each variation
  /// Its seed comes from the sweep's seed and its values, so that the errors of different points are independent.
  Simulation request;
  Json result;  ///< as `simulate` gives it

  Estimate regret() const;
};

/// The points along the first variation that agree in all the others.
struct SweepSeries {
  std::string label;  ///< "noise = correlated"; empty if nothing else is varied
  std::vector<double> x;
  std::vector<Estimate> regret;
  std::optional<Estimate> exponent;
};

struct SweepResult {
  std::vector<std::string> names;  ///< of the variations
  std::vector<SweepPoint> points;  ///< the first variation changes fastest
  std::vector<SweepSeries> series;
  std::optional<Estimate> exponent;  ///< the mean over the series
  std::vector<std::string> notes;
  std::size_t resumed = 0;  ///< points that were already in the file
};

/// Checks every point, and then plays those that `out` lacks. With `ranks` they share the points, and only rank 0's
/// result is filled in. The result is the same on any number of threads or ranks, and however often it was resumed.
SweepResult run_sweep(const Sweep& sweep, const Progress& progress = {}, Ranks* ranks = nullptr);

/// {"points": [{"values", "seed", "regret", ...}], "exponent": {"mean", "stderr"}, "series", "notes"}
Json to_json(const SweepResult& result);

/// Every combination, checked, with no result yet.
std::vector<SweepPoint> plan_sweep(const Sweep& sweep);
/// The series and exponents of finished points.
SweepResult fit_sweep(const Sweep& sweep, std::vector<SweepPoint> points);

/// FNV-1a, which is the same on every machine.
std::uint64_t fingerprint(std::string_view text);

}  // namespace regret
