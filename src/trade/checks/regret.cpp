// Checks on the regret of whole simulations. Their error probabilities take a mean over runs to be normal, and allow
// for its variance being estimated (Student).
#include <fmt/format.h>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/trade/checks/named.hpp"
#include "regretcheck/trade/problems.hpp"

namespace regret::trade {
namespace {

Estimate simulated_regret(const Simulation& request) { return problems().front().prepare(request)({}).regret; }

/// How many standard errors a true mean may stray.
double margin_of(const CheckSettings& settings) {
  return student_threshold(kCheckError, settings.integer("runs", 8, kMaxRuns) - 1);
}

/// Contradicted if the estimate is clearly outside `at_least` or `at_most`.
CheckOutcome within_limits(const CheckSettings& settings, const char* what, const Estimate& estimate,
                           std::int64_t horizon) {
  settings.require_a_bound();
  const double margin = margin_of(settings) * estimate.standard_error;
  CheckOutcome outcome{true, fmt::format("{} {:.4g} +- {:.2g}", what, estimate.mean, estimate.standard_error),
                       kCheckError};
  for (const auto& [name, sign] : {std::pair("at_least", -1), std::pair("at_most", 1)}) {
    if (!settings.has(name)) continue;
    const double limit = Value(settings.at(name, {{"T", horizon}})).to_double();
    outcome.detail += fmt::format(", {} {:.4g}", sign < 0 ? "at least" : "at most", limit);
    outcome.passed = outcome.passed && sign * (estimate.mean - limit) <= margin + 1e-12 * std::abs(limit);
  }
  return outcome;
}

CheckOutcome check_regret(const CheckSettings& settings) {
  const Simulation request = simulation_of(settings);
  return within_limits(settings, "regret", simulated_regret(request), request.horizon);
}

/// Theorem 2's quantity: what the learner loses on average over the two colours.
CheckOutcome check_colours(const CheckSettings& settings) {
  Simulation request = simulation_of(settings);
  request.options = {{"against", {"red"}}, {"adversary", {"squares"}}};
  const Estimate red = simulated_regret(request);
  request.options["against"] = {"blue"};
  ++request.seed;
  const Estimate blue = simulated_regret(request);
  const Estimate mean{(red.mean + blue.mean) / 2, std::hypot(red.standard_error, blue.standard_error) / 2};
  return within_limits(settings, "mean regret on red and blue", mean, request.horizon);
}

CheckOutcome check_exponent(const CheckSettings& settings) {
  Simulation request = simulation_of(settings);
  const std::int64_t last = settings.integer("last_horizon", request.horizon + 1, kMaxHorizon);
  const std::array<double, 2> horizons = {static_cast<double>(request.horizon), static_cast<double>(last)};
  const Estimate first = simulated_regret(request);
  request.horizon = last;
  ++request.seed;
  return within_limits(settings, "exponent", fit_exponent(horizons, std::array{first, simulated_regret(request)}),
                       last);
}

CheckOutcome check_jump(const CheckSettings& settings) {
  Simulation request = simulation_of(settings);
  request.method = Method::Rounds;
  const Estimate played = simulated_regret(request);
  request.method = Method::Jump;
  ++request.seed;
  const Estimate jumped = simulated_regret(request);
  const double error = std::hypot(played.standard_error, jumped.standard_error);
  return {std::abs(played.mean - jumped.mean) <= margin_of(settings) * error + 1e-12 * std::abs(played.mean),
          fmt::format("regret {:.5g} by rounds and {:.5g} by jumps, +- {:.2g}", played.mean, jumped.mean, error),
          kCheckError};
}

}  // namespace

std::vector<Check> regret_checks() {
  const auto row = [](const char* name, const char* summary, bool slow, std::vector<std::string> settings, auto run) {
    settings.insert(settings.end(), {"learner", "horizon", "runs", "K", "eta", "gamma"});
    return Check{name, summary, Check::Evidence::Sampled, slow, settings, run};
  };
  return {
      row("trade-regret", "A learner's regret is within limits", false, {"against", "adversary", "at_least", "at_most"},
          check_regret),
      row("red-and-blue", "A learner's mean regret on Theorem 2's two colours is within limits", false,
          {"at_least", "at_most"}, check_colours),
      row("trade-exponent", "The growth of regret between two horizons is within limits", true,
          {"against", "adversary", "last_horizon", "at_least", "at_most"}, check_exponent),
      row("jump-agrees", "Jumping and playing every round give one regret", false, {"against", "adversary"},
          check_jump),
  };
}

}  // namespace regret::trade
