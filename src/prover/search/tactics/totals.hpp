// Guesses at a closed form that grows like a sum, from the sum's term in t.
#pragma once

#include "regretcheck/algebra/algebra.hpp"

namespace regret::tactic {

/// An expression that grows by exactly the term as t - 1 goes to t.
std::optional<Expr> exact_total(const Poly& term, const std::string& t, Algebra& algebra);

/// An antiderivative of the term, or else of the term with each inner sum cut down to the part that outgrows the rest.
std::optional<Expr> rough_total(const Poly& term, const std::string& t, Algebra& algebra);

}  // namespace regret::tactic
