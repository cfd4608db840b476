// The sharp constant of a claim.
#pragma once

#include "regretcheck/prover/prove.hpp"

namespace regret {

/// The claim is proved with the constant at one end and refuted with it at the other.
struct SharpConstant {
  Rational lo, hi;
  bool holds_above = true;  ///< proved at `hi` and refuted at `lo`, or the reverse
  Bindings witness;         ///< of the refutation
};

/// Encloses to `digits` digits a value of the free variable `constant` at which the claim turns from false to true.
/// Throws `Undecided` if there is none, or if the enclosure cannot be established in time.
SharpConstant best(const Claim& claim, const std::string& constant, long digits = 9,
                   double timeout_seconds = kDefaultTimeout);

/// {"lo", "hi", "holds"}
Json to_json(const SharpConstant& constant);

}  // namespace regret
