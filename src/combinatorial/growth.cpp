#include "regretcheck/combinatorial/growth.hpp"

#include <fmt/format.h>

#include "regretcheck/combinatorial/problems.hpp"

namespace regret::combinatorial {

Growth regret_against_k(Noise noise, const GrowthExperiment& experiment, const Progress& progress) {
  Simulation request{.problem = "multitask",
                     .options = {{"n", {std::to_string(experiment.arms)}},
                                 {"noise", {noise == Noise::Correlated ? "correlated" : "independent"}},
                                 {"no-clip", {"true"}},
                                 {"worst-eps", {"true"}}},
                     .learner = "thompson",
                     .horizon = experiment.horizon,
                     .runs = experiment.runs,
                     .seed = experiment.seed,
                     .threads = experiment.threads,
                     .settings = {{"sigma", fmt::format("{}", experiment.sigma)}}};
  Growth growth;
  std::vector<double> sizes;
  std::vector<Estimate> regrets;
  for (const int k : experiment.sizes) {
    request.options["k"] = {std::to_string(k)};
    const SimulationResult result = simulate(request, [&](double part) {
      if (progress) progress((sizes.size() + part) / experiment.sizes.size());
    });
    growth.points.push_back({k, result.parameters.at("eps").get<double>(), result.regret});
    sizes.push_back(k);
    regrets.push_back(result.regret);
    ++request.seed;  // the fit takes its points to be independent
  }
  growth.exponent = fit_exponent(sizes, regrets);
  return growth;
}

}  // namespace regret::combinatorial
