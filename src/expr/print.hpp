// Expressions to text that `parse` reads back as the same tree.
#pragma once

#include <iosfwd>
#include <string>

#include "regretcheck/expr/claim.hpp"

namespace regret {

std::string to_string(const Expr& e);
std::string to_string(Relation relation);
std::string to_string(const Cond& cond);
std::string to_string(const Binder& binder);
std::string to_string(const Claim& claim);
/// "T = 8008, p = 1/2".
std::string to_string(const Bindings& point);

/// The text, cut short enough for a message.
std::string excerpt(const Expr& e);
std::string excerpt(const Cond& cond);

std::ostream& operator<<(std::ostream& out, const Expr& e);

}  // namespace regret
