#include <fmt/format.h>

#include "regretcheck/combinatorial/growth.hpp"
#include "regretcheck/report/figures/papers.hpp"

namespace regret::report {
namespace {

Series growth_series(std::string_view name, const combinatorial::Growth& growth) {
  Series series{fmt::format("{}: exponent {:.2f} ± {:.2f}", name, growth.exponent.mean, growth.exponent.standard_error),
                {},
                Series::Style::MarkedLine};
  for (const auto& point : growth.points) {
    series.points.push_back(
        {static_cast<double>(point.k), point.regret.mean, kBarErrors * point.regret.standard_error});
  }
  return series;
}

Figure regret_against_k(const ledger::Verified& /*paper*/) {
  using combinatorial::Noise;
  const combinatorial::GrowthExperiment experiment;
  return {
      "regret-against-k",
      fmt::format("Correlated noise costs an extra √k. Linear Thompson sampling on unclipped multitask losses, with "
                  "n = {}, σ = {}, T = {} and the worst ε for each k. Sampled: {} runs a point, with bars of two "
                  "standard errors.",
                  experiment.arms, experiment.sigma, experiment.horizon, experiment.runs),
      {.title = "Regret against the number of tasks",
       .x = {"tasks k", true},
       .y = {"expected regret", true},
       .series = {
           growth_series("correlated noise", combinatorial::regret_against_k(Noise::Correlated, experiment)),
           growth_series("independent noise", combinatorial::regret_against_k(Noise::Independent, experiment))}}};
}

}  // namespace

std::vector<Drawing> combinatorial_drawings() { return {regret_against_k}; }

}  // namespace regret::report
