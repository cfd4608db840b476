// The checks on a density with closed settings. Each throws `InputError` with a point at which it fails, or
// `Undecided`.
#pragma once

#include "regretcheck/algebra/facts.hpp"
#include "regretcheck/trade/distribution/cells.hpp"

namespace regret::trade {

/// That the density has a value on the whole of its rectangle, edges included.
void check_defined(const Piece& piece);
void check_nonnegative(const Cell& cell);

/// Whether it is so at a glance, at all settings that meet the facts.
bool is_plainly_nonnegative(const Expr& density, const Range& seller, const Range& buyer, const Facts& facts = {});

/// A closed value for a message: exactly if that is short, and otherwise as a decimal.
std::string shown(const Expr& closed);

}  // namespace regret::trade
