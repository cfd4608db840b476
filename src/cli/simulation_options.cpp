#include "regretcheck/cli/simulation_options.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "regretcheck/cli/output_files.hpp"

namespace regret::cli {

std::vector<Option> simulation_options(const Problem& problem) {
  const Simulation defaults;
  std::vector<Option> options;
  options.reserve(problem.options.size());
  for (const ProblemOption& option : problem.options) {
    options.push_back({"--" + option.name, option.value, option.help, static_cast<Option::Takes>(option.takes)});
  }
  options.insert(
      options.end(),
      {{"--learner", "NAME", fmt::to_string(fmt::join(problem.learners, ", "))},
       {"--horizon", "T", fmt::format("Rounds in a run (default {})", defaults.horizon)},
       {"--runs", "N", fmt::format("Independent runs (default {})", defaults.runs)},
       {"--seed", "S", fmt::format("Decides every random draw (default {})", defaults.seed)},
       {"--threads", "N", "Threads to spread the runs over (default: one a core); the result is the same"},
       {"--set", "NAME=EXPR", "A setting of the environment; it may use T and other names", Option::Takes::Repeated},
       {"--param", "NAME=EXPR", "A parameter of the learner; it may use T and other names", Option::Takes::Repeated},
       {"--method", "NAME", "rounds plays every round, jump skips ahead without bias, auto (default) is the faster"},
       {"--trace", "FILE", "Write one JSON line for each round of the first run"}});
  return options;
}

Simulation read_simulation(const Problem& problem, const Arguments& arguments) {
  Simulation request{.problem = problem.name, .trace = arguments.text("--trace")};
  for (const ProblemOption& option : problem.options) {
    if (!arguments.has("--" + option.name)) continue;
    const bool flag = option.takes == ProblemOption::Takes::Nothing;
    request.options[option.name] = flag ? std::vector<std::string>{"true"} : arguments.all("--" + option.name);
  }
  for (const std::string name : kCommonOptions) {
    if (arguments.has("--" + name)) assign_option(request, name, arguments.text("--" + name));
  }
  request.threads = arguments.integer("--threads", 1, kMaxThreads).value_or(0);
  for (const auto& [name, source] : arguments.assignments("--set")) request.settings[name] = source.text;
  for (const auto& [name, source] : arguments.assignments("--param")) request.parameters[name] = source.text;
  std::vector<std::string> inputs;
  for (const auto& option : request.options) inputs.insert(inputs.end(), option.second.begin(), option.second.end());
  check_outputs(arguments, {"--trace", "--out", "--plot"}, inputs);
  return request;
}

std::string describe(const Estimate& estimate) {
  if (!(estimate.standard_error > 0)) return fmt::format("{:.12g}", estimate.mean);
  const auto place = [](double x) { return static_cast<int>(std::floor(std::log10(std::abs(x)))); };
  const int leading = place(std::max(std::abs(estimate.mean), estimate.standard_error));
  const int last = std::max(place(estimate.standard_error) - 1, leading - 11);
  if (leading < 7 && leading > -5)
    return fmt::format("{0:.{2}f} ± {1:.{2}f}", estimate.mean, estimate.standard_error, std::max(0, -last));
  return fmt::format("{:.{}e} ± {:.1e}", estimate.mean, leading - last, estimate.standard_error);
}

}  // namespace regret::cli
