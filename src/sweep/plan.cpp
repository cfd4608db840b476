#include <fmt/ranges.h>

#include <boost/algorithm/string/trim.hpp>
#include <set>

#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/sim/random.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/sweep/simulate.hpp"
#include "regretcheck/sweep/sweep.hpp"

namespace regret {
namespace {

void assign_varied(Simulation& request, const std::string& name, const std::string& value) {
  if (name.starts_with("set.")) {
    request.settings[name.substr(4)] = value;
  } else if (name.starts_with("param.")) {
    request.parameters[name.substr(6)] = value;
  } else if (const ProblemOption* option = problem_named(request.problem).option(name)) {
    request.options[name] = {value};
    const bool flag = option->takes == ProblemOption::Takes::Nothing;
    if (flag && index_among("--vary " + name, value, {"false", "true"}) == 0) request.options.erase(name);
  } else {
    assign_option(request, name, value);
  }
}

/// A bare name that is no option starts as a parameter.
std::string first_reading(const Simulation& base, const std::string& name) {
  if (name == "T") return "horizon";
  const bool option =
      std::ranges::count(kCommonOptions, name) > 0 || problem_named(base.problem).option(name) != nullptr;
  return option || name.starts_with("set.") || name.starts_with("param.") ? name : "param." + name;
}

SweepPoint point_at(const Sweep& sweep, std::size_t index) {
  SweepPoint point;
  std::vector<std::string> names;
  for (const Variation& variation : sweep.vary) {
    names.push_back(first_reading(sweep.base, variation.name));
    point.values.push_back(variation.values[index % variation.values.size()]);
    index /= variation.values.size();
  }
  for (;;) {
    point.request = sweep.base;
    for (std::size_t i = 0; i < names.size(); ++i) assign_varied(point.request, names[i], point.values[i]);
    // 53 bits, which every reader of JSON keeps.
    point.request.seed =
        Random(point.request.seed, fingerprint(fmt::to_string(fmt::join(point.values, "\n")))).bits() >> 11;
    try {
      prepare(point.request);
      return point;
    } catch (const UnknownParameter& unknown) {
      const std::size_t i = std::ranges::find(sweep.vary, unknown.name, &Variation::name) - sweep.vary.begin();
      if (i == names.size() || !names[i].starts_with("param.")) throw;
      names[i] = "set." + unknown.name;
    }
  }
}

std::size_t count_points(const Sweep& sweep) {
  if (sweep.vary.empty()) throw InputError("--vary is required, as in --vary horizon=1e4,1e5,1e6");
  double count = 1;
  std::set<std::string> names;
  for (const auto& [name, values] : sweep.vary) {
    if (!names.insert(first_reading(sweep.base, name)).second) throw InputError("--vary " + name + ": is given twice");
    if (values.empty()) throw InputError("--vary " + name + ": needs a value");
    std::set<std::string> seen;
    for (const std::string& value : values) {
      if (value.empty()) throw InputError("--vary " + name + ": a value is missing between commas");
      if (!seen.insert(value).second)
        throw InputError(fmt::format("--vary {}: values must differ, but {} is repeated", name, value));
    }
    count *= values.size();
  }
  if (count > kMaxSweepPoints)
    throw TooLarge(fmt::format("--vary: a sweep has at most {} points, but this has {}", kMaxSweepPoints, count));
  return static_cast<std::size_t>(count);
}

}  // namespace

std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

Variation parse_variation(const std::string& name, const std::string& values) {
  Variation variation{name, {""}};
  int depth = 0;
  for (const char c : values) {
    depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    if (c == ',' && depth == 0) {
      variation.values.emplace_back();
    } else {
      variation.values.back() += c;
    }
  }
  for (std::string& value : variation.values) boost::algorithm::trim(value);
  return variation;
}

std::vector<SweepPoint> plan_sweep(const Sweep& sweep) {
  const std::size_t count = count_points(sweep);
  if (sweep.base.traced() && count > 1) {
    throw InputError(fmt::format(
        "--trace: follows one simulation, but this sweep has {}; give one point's seed to simulate", count));
  }
  if (!sweep.peak.empty() &&
      std::ranges::find(sweep.vary.begin() + 1, sweep.vary.end(), sweep.peak, &Variation::name) == sweep.vary.end()) {
    throw InputError("--peak: must name a --vary after the first, but is '" + sweep.peak + "'");
  }
  std::vector<SweepPoint> points(count);
  const auto plan = [&](std::size_t index) {
    checkpoint();
    if (points[index].values.empty()) points[index] = point_at(sweep, index);
  };
  // Each value is tried once first, so that a bad one is refused at once.
  std::size_t stride = 1;
  for (const Variation& variation : sweep.vary) {
    for (std::size_t value = 0; value < variation.values.size(); ++value) plan(value * stride);
    stride *= variation.values.size();
  }
  for (std::size_t index = 0; index < count; ++index) plan(index);
  return points;
}

}  // namespace regret
