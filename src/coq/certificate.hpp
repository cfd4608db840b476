// A decided claim as a Coq file whose one theorem, `claim`, states it, or its negation if it was refuted.
#pragma once

#include "regretcheck/coq/script.hpp"
#include "regretcheck/prover/prove.hpp"

namespace regret::coq {

/// Coq has yet to check the result. `note` goes into a comment. Throws `Undecided`, saying why, if the decision is
/// neither a proof nor a refutation, or has a step that cannot be put into Coq.
Script certificate(const Claim& claim, const Decision& decision, const std::string& note = "");

}  // namespace regret::coq
