#include "regretcheck/cli/command.hpp"
#include "regretcheck/cli/output.hpp"
#include "regretcheck/combinatorial/quantities.hpp"

namespace regret::cli {
namespace {

Status run_combinatorial_info(const Arguments& arguments) {
  Simulation request{.problem = arguments.text("PROBLEM"), .horizon = *arguments.integer("--horizon", 1, kMaxHorizon)};
  for (const std::string name : {"k", "n", "graph", "noise"}) {
    if (arguments.has("--" + name)) request.options[name] = arguments.all("--" + name);
  }
  for (const auto& [name, source] : arguments.assignments("--set")) request.settings[name] = source.text;
  const long digits = arguments.digits();
  const combinatorial::Info info = combinatorial::info(request);
  if (arguments.json()) {
    print_json(to_json(info, digits));
    return Status::Done;
  }
  std::vector<std::vector<Cell>> rows;
  for (const auto& [name, meaning, value] : info.rows) {
    const std::optional<Rational> exact = value ? value->rational() : std::nullopt;
    const std::string shown = !value                           ? "none"
                              : exact && bit_size(*exact) < 64 ? to_string(*exact)
                                                               : value->decimal(digits);
    rows.push_back({name, shown, {meaning, Colour::Faint}});
  }
  print_table(rows);
  return Status::Done;
}

const bool kCombinatorial = add_command({
    "combinatorial",
    "Exact quantities of combinatorial bandits",
    "combinatorial info multitask --k 8 --n 4 --horizon 1e4",
});

const bool kCombinatorialInfo = add_command({
    "combinatorial info",
    "The noise, divergence, clipping probability and regret bounds of one game",
    "combinatorial info multitask --k 8 --n 4 --horizon 1e4",
    {{"PROBLEM", "", "multitask, path or ranking", Option::Takes::One, true},
     {"--k", "K", "The ones in an action: tasks, edges of a path, or elements ranked"},
     {"--n", "N", "The choices for each"},
     {"--horizon", "T", "The number of rounds", Option::Takes::One, true},
     {"--graph", "FILE|grid", "For path, in place of the paper's layered graph"},
     {"--noise", "KIND", "correlated (the paper's, and the default) or independent"},
     {"--set", "NAME=EXPR", "Replace the paper's sigma or eps", Option::Takes::Repeated}},
    run_combinatorial_info,
});

}  // namespace
}  // namespace regret::cli
