// The paper's notation by name.
#pragma once

#include <string>

#include "regretcheck/algebra/value.hpp"

namespace regret::trade {

/// The tent map of Equation 4: 1 at the centre, falling to 0 at a distance of `radius`.
Expr tent(const Expr& centre, const Expr& radius, const Expr& x);

/// A constant of the ledger proofs-check/trade.toml, such as "a", "c_plat", "c_spike" and "c_prob" as printed, or the
/// true "plateau" and "spike". Throws `InputError` if it has none of that name.
Value paper_constant(const std::string& name);

}  // namespace regret::trade
