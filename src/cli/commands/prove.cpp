#include "regretcheck/prover/prove.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/cli/ledger_option.hpp"
#include "regretcheck/cli/output.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/explain.hpp"
#include "regretcheck/prover/failures.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::cli {
namespace {

Status list_failures(const Claim& claim, const Arguments& arguments) {
  const std::vector<FailingRun> runs = failures(claim, arguments.timeout());
  const Json document = to_json(runs, claim);
  if (arguments.json()) {
    print_json(document);
  } else if (runs.empty()) {
    fmt::print("{}\n", paint("proved", Colour::Good));
  } else {
    fmt::print("{}: fails at {} integers, in {} run{}\n", paint("refuted", Colour::Bad),
               document["count"] == "inf" ? "infinitely many" : document["count"].get<std::string>(), runs.size(),
               runs.size() == 1 ? "" : "s");
    for (const Json& run : document["runs"]) {
      fmt::print("  {}{}\n", run["from"].get<std::string>(),
                 run["from"] == run["to"] ? "" : " to " + run["to"].get<std::string>());
    }
  }
  return runs.empty() ? Status::Done : Status::Failed;
}

// The values at a witness are a courtesy, so they get little time.
std::string both_sides(const Claim& claim, const Decision& decision, const Arguments& arguments) {
  try {
    const Deadline deadline(arguments.timeout() / 10);
    return explain(claim, decision.witness, arguments.digits());
  } catch (const TimedOut&) {
    return "";
  }
}

Status run_prove(const Arguments& arguments) {
  const Claim claim = parse_claim(arguments.source("CLAIM"), scope_for(arguments));
  if (arguments.has("--all")) return list_failures(claim, arguments);
  const Decision decision = prove(claim, arguments.timeout());
  const std::string steps = decision.proof && arguments.has("--explain") ? explain(*decision.proof) : "";
  if (arguments.json()) {
    Json document = to_json(decision);
    if (!steps.empty()) document["explanation"] = steps;
    print_json(document);
  } else if (decision.verdict == Verdict::Proved) {
    fmt::print("{}\n{}", paint("proved", Colour::Good), steps);
  } else if (decision.verdict == Verdict::Refuted) {
    fmt::print("{}{}\n{}", paint("refuted", Colour::Bad),
               decision.witness.empty() ? "" : " at " + to_string(decision.witness),
               both_sides(claim, decision, arguments));
    if (!decision.reason.empty()) fmt::print("{}\n", decision.reason);
  } else {
    fmt::print("{}: {}\n", paint("undecided", Colour::Doubt), decision.reason);
  }
  return decision.verdict == Verdict::Proved    ? Status::Done
         : decision.verdict == Verdict::Refuted ? Status::Failed
                                                : Status::Undecided;
}

const bool kProve = add_command({
    "prove",
    "Prove a claim, or refute it with a witness",
    "prove \"forall x in (-inf, 1]: exp(x) <= 1 + x + x^2\" --explain",
    {{"CLAIM", "", "A claim in the claim language", Option::Takes::One, true},
     {"--timeout", "SECONDS", "Give up after this long (default 10)"},
     {"--explain", "", "Print the proof in steps", Option::Takes::Nothing},
     {"--all", "", "List every failing integer, as runs", Option::Takes::Nothing},
     ledger_option()},
    run_prove,
});

}  // namespace
}  // namespace regret::cli
