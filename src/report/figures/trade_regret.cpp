#include <fmt/format.h>

#include "regretcheck/report/curves.hpp"
#include "regretcheck/report/figures/papers.hpp"
#include "regretcheck/sweep/simulate.hpp"

namespace regret::report {
namespace {

constexpr int kRunsAtEachHorizon = 8;

/// Blind-Exp3, with Theorem 4's tuning, against the middle one of Theorem 3's instances for this horizon.
Point blind_exp3_regret(std::int64_t horizon) {
  const Simulation request{.problem = "trade",
                           .options = {{"adversary", {"hard"}}},
                           .learner = "blind-exp3",
                           .horizon = horizon,
                           .runs = kRunsAtEachHorizon};
  const Estimate regret = simulate(request).regret;
  return {static_cast<double>(horizon), regret.mean, kBarErrors * regret.standard_error};
}

}  // namespace

Figure regret_against_horizon(const ledger::Verified& paper) {
  Series simulated{"Blind-Exp3, simulated", {}, Series::Style::Markers};
  for (std::int64_t horizon = 100; horizon < kMaxHorizon;)
    simulated.points.push_back(blind_exp3_regret(horizon *= 100));
  std::vector<Rational> horizons;
  for (Rational horizon = 10'000; horizon <= Rational(1e29); horizon *= 10) horizons.push_back(horizon);
  const Cond& printed = claim_of(paper, "theorem-3-exponent").conclusion;
  const Cond& corrected = claim_of(paper, "theorem-3-exponent-corrected").conclusion;
  return {
      "regret-against-T",
      fmt::format(
          "Blind-Exp3 on Theorem 3's instances, between the two bounds at σ = 1/9. The lower bound as printed "
          "crosses the upper one. Sampled: {} runs a point, with bars of two standard errors, which the markers hide.",
          kRunsAtEachHorizon),
      {.title = "Regret against the horizon",
       .x = {"horizon T", true},
       .y = {"expected regret", true},
       .series = {{"Theorem 4, upper bound", sample(printed.right, "T", horizons)},
                  {"Theorem 3, corrected", sample(corrected.left, "T", horizons)},
                  {"Theorem 3, as printed", sample(printed.left, "T", horizons)},
                  simulated}}};
}

}  // namespace regret::report
