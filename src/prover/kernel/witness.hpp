#pragma once

#include "regretcheck/expr/claim.hpp"

namespace regret {

/// Whether the point, which gives each variable a closed value, lies in the claim's domain, meets its hypothesis and
/// fails its conclusion. Throws `Undefined`, naming the point, if the claim has no meaning there, and `Undecided` if
/// a comparison cannot be settled.
bool refutes(const Bindings& point, const Claim& claim);

}  // namespace regret
