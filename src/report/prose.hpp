#pragma once

#include "regretcheck/ledger/verify.hpp"

namespace regret::report {

/// The built-in ledgers' titles and notes are ASCII, for terminals. This gives them mathematical signs, and leaves a
/// user's as they were typed.
std::vector<ledger::Verified> with_readable_prose(std::vector<ledger::Verified> ledgers);

}  // namespace regret::report
