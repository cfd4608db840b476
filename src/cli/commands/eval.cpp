#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/cli/ledger_option.hpp"
#include "regretcheck/cli/output.hpp"
#include "regretcheck/expr/parse.hpp"

namespace regret::cli {
namespace {

Status run_eval(const Arguments& arguments) {
  const long digits = arguments.digits();
  Scope scope = scope_for(arguments);
  std::vector<std::pair<Source, Source>> settings;
  for (const auto& [name, source] : arguments.assignments("--set"))
    settings.emplace_back(Source(name, "--set"), source);
  scope.define(settings);
  const Value value(parse_expr(arguments.source("EXPR"), scope));
  if (arguments.json()) {
    print_json({{"value", to_json(value, digits)}});
  } else {
    fmt::print("{}\n", describe(value, digits));
  }
  return Status::Done;
}

const bool kEval = add_command({
    "eval",
    "Evaluate an expression, exactly and to any number of digits",
    "eval \"2*ln(x)\" --set x=27/16 --digits 40",
    {{"EXPR", "", "An expression of the claim language", Option::Takes::One, true},
     {"--set", "NAME=EXPR", "Give a name a value", Option::Takes::Repeated},
     ledger_option()},
    run_eval,
});

}  // namespace
}  // namespace regret::cli
