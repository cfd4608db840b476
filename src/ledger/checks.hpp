// The enumerations and simulations that a ledger may name.
#pragma once

#include <vector>

#include "regretcheck/ledger/ledger.hpp"
#include "regretcheck/papers/papers.hpp"

namespace regret::ledger {

struct BoundCheck {
  Check check;
  CheckSettings settings;
};

/// Those of every paper.
inline const std::vector<Check>& known_checks() { return all_papers().checks; }

}  // namespace regret::ledger
