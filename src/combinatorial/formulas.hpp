// Each formula of the paper is written once, in the [let] table of proofs-check/combinatorial.toml, where the ledger's
// claims are proved about it. The rest of this folder takes them from there.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/expr/scope.hpp"

namespace regret::combinatorial {

/// That table: sigma(T), multitask_eps(s, k, n, T), clip_probability(s, eps, T), exp2_eta(k, r, lnN, T) and the rest.
const Scope& formulas();
/// One of its entries on these arguments, written out in the language's own functions.
Expr formula(const std::string& name, const std::vector<Expr>& arguments);
/// The same on variables, as text: the default of a setting or parameter.
std::string formula_text(const std::string& name, const std::vector<std::string>& variables);

}  // namespace regret::combinatorial
