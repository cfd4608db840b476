// Names for statements, which change whenever their meaning may have.
#pragma once

#include <string>

#include "regretcheck/expr/claim.hpp"

namespace regret::ledger {

/// 32 hexadecimal digits, from SHA-1.
std::string digest(const std::string& text);
/// Of the tree, with every definition and density under it. Spacing and spelling do not count.
std::string digest(const Expr& e);
std::string digest(const Claim& claim);

}  // namespace regret::ledger
