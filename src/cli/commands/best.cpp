#include "regretcheck/prover/best.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/cli/ledger_option.hpp"
#include "regretcheck/cli/output.hpp"
#include "regretcheck/expr/parse.hpp"

namespace regret::cli {
namespace {

Status run_best(const Arguments& arguments) {
  constexpr long kMostDigits = 60;
  const std::string name = arguments.text("--constant");
  Scope scope = scope_for(arguments);
  scope.declare(name);
  const SharpConstant sharp = best(parse_claim(arguments.source("CLAIM"), scope), name,
                                   arguments.integer("--digits", 1, kMostDigits).value_or(9), arguments.timeout());
  if (arguments.json()) {
    print_json(to_json(sharp));
    return Status::Done;
  }
  print_table({{{"proved", Colour::Good},
                fmt::format("at {} = {}", name, decimal_text(sharp.holds_above ? sharp.hi : sharp.lo))},
               {{"refuted", Colour::Bad},
                fmt::format("at {} = {}", name, decimal_text(sharp.holds_above ? sharp.lo : sharp.hi))}});
  return Status::Done;
}

const bool kBest = add_command({
    "best",
    "Find the sharp constant of a claim",
    "best \"forall x in [1, inf): ln(x) <= c*sqrt(x)\" --constant c",
    {{"CLAIM", "", "A claim with one free name", Option::Takes::One, true},
     {"--constant", "NAME", "That name", Option::Takes::One, true},
     {"--timeout", "SECONDS", "Give up after this long (default 10)"},
     ledger_option()},
    run_best,
});

}  // namespace
}  // namespace regret::cli
