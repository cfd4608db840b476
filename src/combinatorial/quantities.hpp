// The exact quantities of one game, as `combinatorial info` prints them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/combinatorial/formulas.hpp"
#include "regretcheck/sim/simulation.hpp"

namespace regret::combinatorial {

/// The Bayes-optimal regret for two arms is a sum of T terms, given up to this horizon.
inline constexpr std::int64_t kMaxBayesHorizon = 100'000;

struct Info {
  struct Row {
    std::string name;
    std::string meaning;         ///< or why there is no value
    std::optional<Value> value;  ///< none for a bound whose conditions are not met
  };

  std::vector<Row> rows;
};

/// sigma, eps, actions, kl_per_round, clip_probability, lower_bound, upper_bound and more, for the request's problem,
/// options, settings and horizon.
Info info(const Simulation& request);
/// An object with a VALUE or null for each row.
Json to_json(const Info& info, long digits = kDefaultDigits);

}  // namespace regret::combinatorial
