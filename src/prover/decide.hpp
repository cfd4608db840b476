#pragma once

#include <limits>

#include "regretcheck/prover/prove.hpp"

namespace regret {

inline constexpr long kEndless = std::numeric_limits<long>::max();

/// `prove` under the caller's deadline, with the first witness found, which may be neither simple nor least.
/// It gives up after so many `steps` of the search on each goal.
Decision decide(const Claim& claim, long steps = kEndless, const std::vector<Claim>& lemmas = {});

/// `refutes`, with a point that cannot be settled counting as no witness.
bool is_witness(const Bindings& point, const Claim& claim);

}  // namespace regret
