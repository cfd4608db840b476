// Text to expressions, conditions and claims. An `InputError` names the line and column, and points at it.
// The tree is what was written: nothing is cancelled or folded, except that 2/5 and -3 are single numbers.
#pragma once

#include "regretcheck/expr/scope.hpp"

namespace regret {

inline constexpr int kMaxNesting = 200;
inline constexpr std::size_t kMaxVariables = 32;

Expr parse_expr(const Source& source, const Scope& scope = {});
Cond parse_cond(const Source& source, const Scope& scope = {});
Claim parse_claim(const Source& source, const Scope& scope = {});

}  // namespace regret
