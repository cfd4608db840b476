// An instance some of whose settings are variables of a claim.
#pragma once

#include "regretcheck/algebra/facts.hpp"
#include "regretcheck/trade/distribution/draft.hpp"

namespace regret::trade {

/// The facts, and the comparisons that the condition plainly asserts.
Facts assuming(Facts facts, const Cond& cond);

/// The pieces of a draft, unchecked and with its names kept. Ranges whose ends are plainly equal are points.
std::vector<Piece> written_pieces(const Draft& draft);

/// When the settings give a distribution: the file's `requires`, and then whatever does not follow from it. `mass` is
/// the pieces' total. Throws `Undecided` if a density's sign can be neither proved nor written as such a condition.
Cond family_requirement(const Draft& draft, const Expr& mass);

/// A formula in the settings, valid under `requirement`, for the smoothness of pieces whose mass is 1. Throws
/// `Undecided` unless every density that depends on the settings is linear in s and in b.
Expr family_smoothness(const std::vector<Piece>& pieces, const Cond& requirement);

}  // namespace regret::trade
