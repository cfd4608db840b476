#include <fmt/format.h>

#include "regretcheck/expr/print.hpp"
#include "regretcheck/trade/checks.hpp"
#include "regretcheck/trade/checks/named.hpp"

namespace regret::trade {

const std::vector<Check>& checks() {
  static const std::vector<Check> table = [] {
    std::vector<Check> all;
    for (const auto& some : {lower_bound_checks(), small_game_checks(), path_checks(), regret_checks()}) {
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }();
  return table;
}

CheckOutcome judge(double least_p_value, int tests, const std::string& subject) {
  const double p_value = std::min(1.0, least_p_value * tests);
  return {p_value > kCheckError, fmt::format("{}; p-value {:.2g}", subject, p_value), kCheckError};
}

Simulation simulation_of(const CheckSettings& settings) {
  Simulation request{.problem = "trade", .learner = settings.text("learner"), .threads = 1};
  request.horizon = settings.integer("horizon", 1, kMaxHorizon);
  request.runs = settings.integer("runs", 1, kMaxRuns);
  for (const char* option : {"against", "adversary"}) {
    if (settings.has(option)) request.options[option] = {settings.text(option)};
  }
  for (const char* name : {"K", "eta", "gamma"}) {
    if (settings.has(name)) request.parameters[name] = to_string(expand(settings.expr(name, {"T"})));
  }
  return request;
}

}  // namespace regret::trade
