// Each paper's figures. A drawing is given that paper's verified ledger.
#pragma once

#include <vector>

#include "regretcheck/report/figures.hpp"

namespace regret::report {

using Drawing = Figure (*)(const ledger::Verified&);

std::vector<Drawing> trade_drawings();
std::vector<Drawing> combinatorial_drawings();

/// The one of trade's that is simulated.
Figure regret_against_horizon(const ledger::Verified& paper);

/// What the entry with this id states.
const Claim& claim_of(const ledger::Verified& paper, const std::string& id);

}  // namespace regret::report
