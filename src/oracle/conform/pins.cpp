#include "regretcheck/oracle/conform/pins.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {
namespace {

double pinned_value(const std::string& name, const Expr& value) {
  const std::string place = "--param " + name;
  if (name == "T") return integer_within(place, value, 2, std::int64_t{1} << 53);
  if (name == "K" || name == "n") return integer_within(place, value, 2, 1'000'000);
  if (name == "k") return integer_within(place, value, 1, 1'000'000);
  if (name == "gamma") return real_within(place, value, 1e-9, 1);
  return real_within(place, value, name == "eta" ? 1e-15 : 0, 1e6);
}

}  // namespace

Pins read_pins(const Trial& trial, Learner learner) {
  Pins pins{.problem = trial.problem};
  if (!trial.problem.empty()) {
    if (learner != Learner::Exp2) throw InputError(fmt::format("--problem: only exp2 has one, not {}", trial.learner));
    index_among("--problem", trial.problem, {"multitask", "path", "ranking"});
  }
  std::vector<std::string> names = rules_of(learner).parameters;
  names.emplace_back("T");
  std::vector<std::pair<Source, Source>> entries;
  for (const auto& [typed, text] : trial.parameters) {
    const std::string name = typed == "horizon" ? "T" : typed;
    index_among("--param", name, names);
    entries.emplace_back(Source(name, "--param"), Source(text, "--param " + typed));
  }
  Scope scope;
  scope.define(entries);
  for (const auto& [name, text] : entries) pins.values[name.text] = pinned_value(name.text, parse_expr(name, scope));
  return pins;
}

}  // namespace regret::oracle
