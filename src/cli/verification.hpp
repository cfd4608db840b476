// What `verify` and `report` share: the ledgers to read, and how to decide them.
#pragma once

#include "regretcheck/cli/command.hpp"
#include "regretcheck/ledger/verify.hpp"

namespace regret::cli {

/// `own`, with LEDGER..., --thorough and --timeout.
std::vector<Option> with_verification_options(std::vector<Option> own);
/// Reads and decides the ledgers, with a progress bar.
std::vector<ledger::Verified> verify_ledgers(const Arguments& arguments);

}  // namespace regret::cli
