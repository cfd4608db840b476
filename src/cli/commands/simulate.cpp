#include "regretcheck/sweep/simulate.hpp"

#include <fmt/ranges.h>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/simulation_options.hpp"
#include "regretcheck/oracle/stand_in.hpp"

namespace regret::cli {
namespace {

void print_simulation(const Simulation& request, const SimulationResult& result) {
  std::vector<std::vector<Cell>> rows = {{"regret", {describe(result.regret), Colour::Bold}}};
  if (result.bound) rows.push_back({"bound", fmt::format("{:.6g} ({})", *result.bound, result.bound_source)});
  if (result.lower_bound)
    rows.push_back({"lower bound", fmt::format("{:.6g} ({})", *result.lower_bound, result.lower_bound_source)});
  rows.push_back({"method", fmt::format("{}, {} run{} of {} rounds", to_string(result.method), request.runs,
                                        request.runs == 1 ? "" : "s", request.horizon)});
  for (const auto& [name, value] : result.parameters.items()) {
    rows.push_back({name, value.is_string()         ? value.get<std::string>()
                          : value.is_number_float() ? fmt::format("{:.6g}", value.get<double>())
                                                    : value.dump()});
  }
  print_table(rows);
  for (const std::string& note : result.notes) fmt::print("{}\n", paint(note, Colour::Doubt));
}

Prepared prepare_program(const Simulation& request, const Arguments& arguments) {
  check_options(request);
  const double patience = arguments.has("--timeout") ? arguments.timeout() : oracle::kDefaultPatience;
  return oracle::prepare_stand_in(request, [=] { return oracle::start_candidate(arguments.all("COMMAND"), patience); });
}

Status run_simulate(const Problem& problem, const Arguments& arguments) {
  const Simulation request = read_simulation(problem, arguments);
  const Prepared play = arguments.has("COMMAND") ? prepare_program(request, arguments) : prepare(request);
  const SimulationResult result = play(ProgressBar("simulating").callback());
  arguments.json() ? print_json(to_json(result)) : print_simulation(request, result);
  return Status::Done;
}

const bool kSimulate = [] {
  for (const Problem& problem : all_problems()) {
    const std::string name = "simulate " + problem.name;
    std::vector<Option> options = simulation_options(problem);
    options.insert(options.end(),
                   {{"COMMAND", "", "After --, a program that plays in the learner's place, by conform's protocol",
                     Option::Takes::Many},
                    {"--timeout", "SECONDS", "How long to wait for each of its answers (10)"}});
    add_command({name, problem.summary, name + " " + problem.example, options,
                 std::bind_front(run_simulate, std::cref(problem))});
  }
  return add_command(
      {"simulate", "Measure a learner's expected regret", "simulate trade " + all_problems().front().example});
}();

}  // namespace
}  // namespace regret::cli
