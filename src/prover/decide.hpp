#pragma once

#include <limits>

#include "regretcheck/prover/prove.hpp"

namespace regret {

/// `prove` under the caller's deadline, with the first witness found, which may be neither simple nor least.
/// It gives up after so many `steps` of the search on each goal.
Decision decide(const Claim& claim, long steps = std::numeric_limits<long>::max());

/// `refutes`, with a point that cannot be settled counting as no witness.
bool is_witness(const Bindings& point, const Claim& claim);

}  // namespace regret
