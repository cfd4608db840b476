#include "regretcheck/sweep/sweep.hpp"

#include <fmt/format.h>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/simulation_options.hpp"
#include "regretcheck/report/sweep_plot.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/sweep/simulate.hpp"

namespace regret::cli {
namespace {

void print_sweep(const SweepResult& result) {
  std::vector<std::vector<Cell>> rows(1);
  for (const std::string& name : result.names) rows[0].emplace_back(name, Colour::Faint);
  rows[0].insert(rows[0].end(), {{"regret", Colour::Faint}, {"bound", Colour::Faint}});
  for (const SweepPoint& point : result.points) {
    const Json bound = point.result.value("bound", Json());
    rows.emplace_back(point.values.begin(), point.values.end());
    rows.back().insert(rows.back().end(), {describe(point.regret()),
                                           bound.is_number() ? fmt::format("{:.4g}", bound.get<double>()) : "-"});
  }
  print_table(rows);
  for (const SweepSeries& series : result.series) {
    if (!series.exponent) continue;
    fmt::print("exponent in {}{}: {}\n", result.names.front(), series.label.empty() ? "" : " for " + series.label,
               paint(describe(*series.exponent), Colour::Bold));
  }
  for (const std::string& note : result.notes) fmt::print("{}\n", paint(note, Colour::Doubt));
}

Status run_sweep_command(const Problem& problem, const Arguments& arguments) {
  Sweep sweep{read_simulation(problem, arguments), {}, arguments.text("--peak"), arguments.text("--out")};
  for (const auto& [name, source] : arguments.assignments("--vary"))
    sweep.vary.push_back(parse_variation(name, source.text));
  const std::unique_ptr<Ranks> ranks = join_ranks();
  const SweepResult result = run_sweep(sweep, ProgressBar("sweeping").callback(), ranks.get());
  if (ranks && ranks->own() > 0) return Status::Done;
  if (result.resumed > 0)
    fmt::print(stderr, "{} of {} points were already in {}\n", result.resumed, result.points.size(), sweep.out);
  arguments.json() ? print_json(to_json(result)) : print_sweep(result);
  if (arguments.has("--plot")) write_file(arguments.text("--plot"), report::to_svg(report::sweep_plot(result)));
  return Status::Done;
}

const bool kSweep = [] {
  const std::string horizons = " --vary horizon=1e3,1e4,1e5";
  for (const Problem& problem : all_problems()) {
    std::vector<Option> options = simulation_options(problem);
    options.insert(options.end(),
                   {{"--vary", "NAME=V1,V2,...", "An option, setting or parameter; the first is the axis of the fit",
                     Option::Takes::Repeated, true},
                    {"--peak", "NAME", "Fit the greatest regret over the values of this later --vary"},
                    {"--out", "FILE.jsonl", "Keep each point as it finishes, and resume from those kept"},
                    {"--plot", "FILE.svg", "Draw regret against the first thing varied"}});
    const std::string name = "sweep " + problem.name;
    add_command({name, problem.summary, fmt::format("{} {}{}", name, problem.example, horizons), options,
                 std::bind_front(run_sweep_command, std::cref(problem))});
  }
  return add_command({"sweep", "Simulate over a grid of values, and fit the rate",
                      "sweep trade --against base --learner blind-exp3" + horizons});
}();

}  // namespace
}  // namespace regret::cli
