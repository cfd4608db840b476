#include "regretcheck/prover/prove.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "regretcheck/cli/ledger_option.hpp"
#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/output_files.hpp"
#include "regretcheck/coq/certificate.hpp"
#include "regretcheck/coq/check/batch.hpp"
#include "regretcheck/coq/check/session.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/explain.hpp"
#include "regretcheck/prover/failures.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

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

// Coq names a library after its file.
void require_coq_file(const std::filesystem::path& file) {
  const std::string stem = file.stem();
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (file.extension() != ".v" || !std::ranges::all_of(stem, is_letter) || std::isdigit(stem.front()) != 0) {
    throw InputError(
        fmt::format("--coq: coqc needs a name of letters, digits and underscores that starts with no digit "
                    "and ends in .v, but got {}",
                    file.filename().string()));
  }
}

// Only what Coq has accepted is written. Returns why there is no file, or nothing if there is one.
std::optional<std::string> write_certificate(const Claim& claim, const Decision& decision, const Arguments& arguments) {
  constexpr double kLeastSeconds = coq::kDefaultCheckSeconds;
  const double seconds = std::clamp(arguments.timeout(), kLeastSeconds, 1e6);
  try {
    const Deadline deadline(seconds);
    const coq::Script script = coq::certificate(claim, decision);
    const coq::Session::Outcome outcome = coq::Session().check(script, static_cast<long>(seconds));
    if (outcome.theorem.empty()) return "Coq rejected the proof: " + outcome.error;
    write_file(arguments.text("--coq"), script.text());
    return std::nullopt;
  } catch (const Undecided& error) {
    return error.what();
  } catch (const TimedOut&) {
    return fmt::format("it was not made and checked in {} s", seconds);
  }
}

Status run_prove(const Arguments& arguments) {
  const Scope scope = scope_for(arguments);
  const Claim claim = parse_claim(arguments.source("CLAIM"), scope);
  std::vector<Claim> lemmas;
  for (const std::string& text : arguments.all("--using")) lemmas.push_back(parse_claim({text, "--using"}, scope));
  if (arguments.has("--all") && !lemmas.empty())
    throw InputError("--using helps to find a proof, so it cannot go with --all");
  const bool certifies = arguments.has("--coq");
  if (certifies) {
    if (arguments.has("--all")) throw InputError("--coq certifies one verdict, so it cannot go with --all");
    require_coq_file(arguments.text("--coq"));
    check_outputs(arguments, {"--coq"}, arguments.all("--ledger"));
    coq::version();  // fails now, rather than after the search, if there is no Coq
  }
  if (arguments.has("--all")) return list_failures(claim, arguments);
  const Decision decision = prove(claim, arguments.timeout(), lemmas);
  const std::string steps = decision.proof && arguments.has("--explain") ? explain(*decision.proof) : "";
  const std::optional<std::string> lacking = certifies ? write_certificate(claim, decision, arguments) : std::nullopt;
  if (arguments.json()) {
    Json document = to_json(decision);
    if (certifies) document["certificate"] = lacking ? Json() : Json(arguments.text("--coq"));
    if (lacking) document["no_certificate"] = *lacking;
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
  if (certifies && !arguments.json()) {
    fmt::print("{}\n", lacking ? paint("no certificate", Colour::Doubt) + ": " + *lacking
                               : "Coq accepted the certificate " + arguments.text("--coq"));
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
     {"--using", "CLAIM", "A lemma for the search to try; it is not assumed", Option::Takes::Repeated},
     {"--explain", "", "Print the proof in steps", Option::Takes::Nothing},
     {"--all", "", "List every failing integer, as runs", Option::Takes::Nothing},
     {"--coq", "FILE.v", "Write a proof of the verdict that Coq has accepted"},
     ledger_option()},
    run_prove,
});

}  // namespace
}  // namespace regret::cli
