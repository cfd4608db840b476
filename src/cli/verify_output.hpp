// What `verify` prints for people, in 80 columns.
#pragma once

#include "regretcheck/ledger/verify.hpp"

namespace regret::cli {

/// What is wrong in each paper and what that touches, then a row for every other entry.
void print_overview(const std::vector<ledger::Verified>& ledgers);
/// Each entry asked for in full: its statement, its witness with the value of both sides, its steps, its correction.
void print_details(const std::vector<ledger::Verified>& ledgers, long digits);
/// The last lines of either.
void print_count(const ledger::Tally& tally);

}  // namespace regret::cli
