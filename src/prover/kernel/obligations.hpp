// A claim's logic, taken apart into goals about the sign of one expression.
#pragma once

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/prover/kernel/proof.hpp"

namespace regret {

struct Obligation {
  Goal goal;
  /// Whether it says that a part of the claim is defined, and not that it is true.
  bool definedness = false;
};

/// If all of these hold, the claim is defined and true on its whole domain. `->`, `and` and `or` guard from left to
/// right. A comparison l < r becomes l - r negative, with definitions unfolded.
std::vector<Obligation> obligations(const Claim& claim);

/// Goals that make `e` defined wherever the expressions `given` are, in the algebra's region.
std::vector<Goal> definedness_goals(const Expr& e, Algebra& algebra, const std::vector<Expr>& given = {});

}  // namespace regret
