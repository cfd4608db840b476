#pragma once

#include <vector>

#include "regretcheck/sim/check.hpp"

namespace regret::combinatorial {

/// The enumerations and simulations that a ledger may name; docs/combinatorial.md lists their settings.
const std::vector<Check>& checks();

}  // namespace regret::combinatorial
