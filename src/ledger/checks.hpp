// The enumerations and simulations that a ledger may name.
#pragma once

#include <vector>

#include "regretcheck/ledger/ledger.hpp"
#include "regretcheck/sim/check.hpp"

namespace regret::ledger {

struct BoundCheck {
  Check check;
  CheckSettings settings;
};

/// Those of every paper.
const std::vector<Check>& known_checks();

}  // namespace regret::ledger
