#include "regretcheck/ledger/certify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "regretcheck/cli/command.hpp"
#include "regretcheck/cli/output.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::cli {
namespace {

using ledger::Certificate;

Cell certificate_status(const Certificate& certificate) {
  const Colour colour = certificate.fails() ? Colour::Bad : Colour::Doubt;
  if (certificate.status == Certificate::Status::Checked) return {"unexpected", colour};
  if (certificate.verdict == ledger::Verdict::Undefined) return {"undefined", Colour::Bad};
  return {certificate.status == Certificate::Status::Rejected ? "rejected" : "no proof", colour};
}

/// The standard library declares scores of axioms for machine integers, which would bury the rest.
void print_axioms(const std::set<std::string>& axioms) {
  fmt::print("Axioms, all of Coq's standard library:\n");
  const auto is_machine = [](const std::string& name) { return name.find(".Int63.") != std::string::npos; };
  for (const std::string& name : axioms) {
    if (!is_machine(name)) fmt::print("  {}\n", name);
  }
  if (const auto count = std::ranges::count_if(axioms, is_machine); count > 0) {
    fmt::print("  Coq.Numbers.Cyclic.Int63: {} on machine integers, for Interval (--json lists them)\n", count);
  }
}

void print_certified(const ledger::Certified& certified, const std::string& out) {
  std::vector<std::vector<Cell>> rows;
  for (const Certificate& certificate : certified.certificates) {
    const bool checked = certificate.status == Certificate::Status::Checked;
    if (checked && !certificate.fails()) continue;
    const std::string surprise = fmt::format("Coq accepted that it is {}, but it is expected to be {}",
                                             to_string(certificate.verdict), to_string(certificate.expected));
    rows.push_back(
        {certificate_status(certificate), certificate.ledger, certificate.id, checked ? surprise : certificate.reason});
  }
  print_table(rows);
  if (!rows.empty()) fmt::print("\n");
  if (!certified.axioms.empty()) print_axioms(certified.axioms);
  fmt::print("Coq {} accepted {} of {} statements.{}\n", certified.coq,
             std::ranges::count(certified.certificates, Certificate::Status::Checked, &Certificate::status),
             certified.certificates.size(), out.empty() ? "" : " The files are in " + out);
}

Status run_certify(const Arguments& arguments) {
  constexpr long kMostSeconds = 86'400, kMostThreads = 1024;
  const bool records = arguments.has("--record");
  if (records && (arguments.has("LEDGER") || arguments.has("--only"))) {
    throw InputError("--record covers all of the built-in ledgers, so it must come without LEDGER and --only");
  }
  const std::vector<ledger::Ledger> ledgers = ledger::read_all(arguments.all("LEDGER"));
  ledger::Certified certified;
  {
    ProgressBar bar("Checking with Coq");
    certified = ledger::certify(
        ledgers, {.only = arguments.all("--only"),
                  .out = arguments.text("--out"),
                  .fresh = arguments.has("--fresh"),
                  .seconds = arguments.integer("--timeout", 1, kMostSeconds).value_or(coq::kDefaultCheckSeconds),
                  .threads = static_cast<unsigned>(arguments.integer("--threads", 1, kMostThreads).value_or(0)),
                  .progress = bar.callback()});
  }
  if (records) write_file(arguments.text("--record"), record_of(certified));
  if (arguments.json()) {
    print_json(to_json(certified));
  } else {
    print_certified(certified, arguments.text("--out"));
  }
  const auto is_undefined = [](const Certificate& each) {
    return each.is_open() && each.verdict == ledger::Verdict::Undefined;
  };
  if (std::ranges::any_of(certified.certificates, is_undefined)) return Status::BadInput;
  if (std::ranges::any_of(certified.certificates, &Certificate::fails)) return Status::Failed;
  return std::ranges::any_of(certified.certificates, &Certificate::is_open) ? Status::Undecided : Status::Done;
}

const bool kCertifyAdded = add_command({
    .name = "certify",
    .summary = "Have Coq check the statements of ledgers, which makes their evidence formal",
    .example = "certify trade --only equation-5-plateau --out certificates",
    .options = {{"LEDGER", "", "a built-in name or a file; by default both papers", Option::Takes::Many},
                {"--out", "DIR", "write the Coq files here, as LEDGER/ID.v"},
                {"--only", "ID", "check just this entry; may be repeated", Option::Takes::Repeated},
                {"--fresh", "", "check again what the cache has", Option::Takes::Nothing},
                {"--record", "FILE", "write the record of both papers, as proofs-check/formal.json has it"},
                {"--timeout", "SECONDS", "for each entry (default 120)"},
                {"--threads", "N", "how many runs of Coq at once (default: one a core, up to 8)"}},
    .run = run_certify,
});

}  // namespace
}  // namespace regret::cli
