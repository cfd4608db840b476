// The checks that sample. Each is seeded, and uses one thread, since a ledger's entries already run side by side.
#include <fmt/ranges.h>

#include <cmath>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/combinatorial/checks/cases.hpp"
#include "regretcheck/combinatorial/formulas.hpp"
#include "regretcheck/combinatorial/game.hpp"
#include "regretcheck/combinatorial/growth.hpp"
#include "regretcheck/combinatorial/problems.hpp"

namespace regret::combinatorial {
namespace {

Noise noise_of(const CheckSettings& settings) {
  const bool shared = settings.choice("noise", {"correlated", "independent"}) == "correlated";
  return shared ? Noise::Correlated : Noise::Independent;
}

}  // namespace

CheckOutcome check_observed_variance(const CheckSettings& settings) {
  constexpr int kRounds = 20'000;
  const std::vector<int> sizes{1, 3, 8};
  const Rational sigma = Rational(1) / 16;
  const LossLaw law{sigma.convert_to<double>(), 0.1, noise_of(settings), false};
  Random random(1);
  for (const int k : sizes) {
    const SharedSet set = multitask(k, 2);
    const Environment environment(*set, law, random);
    Action action;
    set->draw_uniform(random, action);
    Moments observed;
    for (int round = 0; round < kRounds; ++round) {
      const std::vector<double> losses = environment.draw_losses(random);
      double sum = 0;
      for (const int coordinate : action) sum += losses[coordinate];
      observed.add(sum);
    }
    const double claimed = Value(settings.at("variance", {{"k", k}, {"s", sigma}})).to_double();
    const double tail = claimed > 0 ? chi_squared_tail((kRounds - 1) * observed.variance() / claimed, kRounds - 1) : 0;
    if (2 * std::min(tail, 1 - tail) < kCheckError / sizes.size()) {
      return {false, fmt::format("at k = {} the variance is {:.4g}, not {:.4g}", k, observed.variance(), claimed),
              kCheckError};
    }
  }
  return {true, fmt::format("{} rounds for each k in {}", kRounds, fmt::join(sizes, ", ")), kCheckError};
}

CheckOutcome check_regret(const CheckSettings& settings) {
  settings.require_a_bound();
  const std::int64_t k = settings.integer("k", 1, 64), n = settings.integer("n", 2, 64);
  const std::int64_t horizon = settings.integer("T", 1, 100'000);
  Simulation request{.problem = settings.choice("problem", {"multitask", "path", "ranking"}),
                     .options = {{"k", {std::to_string(k)}}, {"n", {std::to_string(n)}}, {"no-clip", {"true"}}},
                     .horizon = horizon,
                     .runs = std::max<std::int64_t>(400, 200'000 / horizon),
                     .threads = 1};
  std::vector<std::string> learners = learner_names(), choices = learners;
  choices.emplace_back("all");
  if (settings.choice("learner", choices) != "all") learners = {settings.text("learner")};

  const Bindings values{{"k", k}, {"n", n}, {"T", horizon}, {"s", formula("sigma", {horizon})}};
  const auto bound = [&](const std::string& name, double otherwise) {
    return settings.has(name) ? Value(settings.at(name, values)).to_double() : otherwise;
  };
  const double least = bound("at_least", -HUGE_VAL), most = bound("at_most", HUGE_VAL);
  std::vector<std::string> seen;
  for (const std::string& learner : learners) {
    request.learner = learner;
    const SimulationResult result = simulate(request);
    const double range = result.parameters.at("eps").get<double>() * k * horizon, mean = result.regret.mean;
    const double radius = hoeffding_radius(request.runs, range, kCheckError / learners.size());
    if (mean + radius < least || mean - radius > most) {
      return {
          false,
          fmt::format("{} has regret {:.4g} +- {:.2g}, outside [{:.4g}, {:.4g}]", learner, mean, radius, least, most),
          kCheckError};
    }
    seen.push_back(fmt::format("{} {:.3g}", learner, mean));
  }
  return {true,
          fmt::format("{}, against [{:.3g}, {:.3g}], in {} runs", fmt::join(seen, ", "), least, most, request.runs),
          kCheckError};
}

CheckOutcome check_growth(const CheckSettings& settings) {
  const double claimed = settings.real("exponent", -10, 10), tolerance = settings.real("tolerance", 0, 10);
  const GrowthExperiment experiment{.runs = 64, .threads = 1};
  const Estimate exponent = regret_against_k(noise_of(settings), experiment).exponent;
  // The chance that the fit strays that far from a true power law, in the normal approximation.
  const double error_probability = agreement({0, 0}, {tolerance, exponent.standard_error});
  return {std::abs(exponent.mean - claimed) <= tolerance,
          fmt::format("the exponent is {:.3f} +- {:.3f} for k from {} to {}", exponent.mean, exponent.standard_error,
                      experiment.sizes.front(), experiment.sizes.back()),
          error_probability};
}

}  // namespace regret::combinatorial
