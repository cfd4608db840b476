// Where a user's lemmas may apply to a claim. They are hints: whichever is used is proved again inside the proof.
#pragma once

#include "regretcheck/prover/kernel/proof.hpp"

namespace regret {

/// A goal of a lemma, over variables that the claim does not have, and their values in the claim's.
struct Hint {
  Goal goal;
  Bindings values;
};

/// Fits each call or power of a lemma to those of the claim. A variable that this leaves free takes the claim's
/// variable of the same name.
std::vector<Hint> hints_for(const Claim& claim, const std::vector<Claim>& lemmas);

}  // namespace regret
