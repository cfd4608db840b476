#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/verification.hpp"
#include "regretcheck/cli/verify_output.hpp"

namespace regret::cli {
namespace {

void report_undefined_entries(const std::vector<ledger::Verified>& ledgers) {
  for (const ledger::Verified& verified : ledgers) {
    for (std::size_t index = 0; index < verified.results.size(); ++index) {
      const ledger::Result& result = verified.results[index];
      if (result.verdict != ledger::Verdict::Undefined || verified.as_expected(index)) continue;
      const ledger::Entry& entry = verified.ledger.entries[index];
      fmt::print(stderr, "error: {}: in the claim '{}': {}\n", entry.place, entry.id, result.reason);
    }
  }
}

Status run_verify(const Arguments& arguments) {
  const std::vector<ledger::Verified> ledgers = verify_ledgers(arguments);
  const ledger::Tally count = tally(ledgers);
  if (arguments.json()) {
    print_json(to_json(ledgers));
  } else {
    arguments.has("--only") ? print_details(ledgers, arguments.digits()) : print_overview(ledgers);
    print_count(count);
  }
  report_undefined_entries(ledgers);
  if (count.unexpected.empty()) return Status::Done;
  if (count.unexpected.contains(ledger::Verdict::Undefined)) return Status::BadInput;
  const bool only_undecided = count.unexpected.size() == 1 && count.unexpected.contains(ledger::Verdict::Undecided);
  return only_undecided ? Status::Undecided : Status::Failed;
}

const bool kVerifyAdded =
    add_command({"verify", "Decide every claim of a paper's ledger", "verify trade --only equation-4",
                 with_verification_options(
                     {{"--only", "ID", "Show an entry in full, with its witness and its correction; may be repeated",
                       Option::Takes::Repeated}}),
                 run_verify});

}  // namespace
}  // namespace regret::cli
