// Doing one integral in Coq. With its limits and constants made parameters, an integral has one of a few shapes, and
// the lemma for a shape is proved once, whatever the piece, the price or the claim.
#pragma once

#include "regretcheck/coq/integrals/workshop.hpp"

namespace regret::coq {

struct Evaluation {
  std::string tactics;  ///< which leave the goal as it was
  std::string proof;    ///< then a term of type is_RInt ... value
  Expr value;
};

/// Of an integral with its definitions unfolded. Throws `Undecided` if no antiderivative is found.
Evaluation evaluate(const Expr& integral, const Place& place, Workshop& workshop);

}  // namespace regret::coq
