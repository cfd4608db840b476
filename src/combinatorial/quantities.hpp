// The paper's exact quantities. Each formula is written once, in the [let] table of proofs-check/combinatorial.toml,
// where the ledger's claims are proved about it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/scope.hpp"
#include "regretcheck/sim/simulation.hpp"

namespace regret::combinatorial {

/// That table: sigma(T), multitask_eps(s, k, n, T), clip_probability(s, eps, T), exp2_eta(k, r, lnN, T) and the rest.
const Scope& formulas();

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
