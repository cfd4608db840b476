#pragma once

#include "regretcheck/sim/check.hpp"

namespace regret::trade {

/// What a ledger may name in `check = ...` about bilateral trade. docs/ledgers.md lists their settings.
const std::vector<Check>& checks();

}  // namespace regret::trade
