#pragma once

#include "regretcheck/ledger/verify.hpp"

namespace regret::ledger {

/// Gives the argued entries of `order` their results, from those of the others. Steps must come first in `order`.
void argue(Verified& verified, const std::vector<std::size_t>& order);

}  // namespace regret::ledger
