#include "regretcheck/cli/verification.hpp"

#include "regretcheck/cli/output.hpp"

namespace regret::cli {

std::vector<Option> with_verification_options(std::vector<Option> own) {
  own.push_back({"LEDGER", "NAME|FILE", "The ledgers; by default the built-in ones", Option::Takes::Many});
  own.push_back({"--thorough", "", "Also run the slow checks", Option::Takes::Nothing});
  own.push_back({"--timeout", "SECONDS", "The time for each statement (default 10)"});
  return own;
}

std::vector<ledger::Verified> verify_ledgers(const Arguments& arguments) {
  ProgressBar bar("verifying");
  const ledger::Options options{.only = arguments.all("--only"),
                                .thorough = arguments.has("--thorough"),
                                .timeout_seconds = arguments.timeout(),
                                .progress = bar.callback()};
  return ledger::verify(ledger::read_all(arguments.all("LEDGER")), options);
}

}  // namespace regret::cli
