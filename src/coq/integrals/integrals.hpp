// Certificates for claims with integrals, such as those about an instance's gft(...).
//
// Replaying the prover's tree would carry a score of integrals with clamped limits through every step. Here they go
// first: those that cancel are never done, the rest are done by antiderivatives that Coq differentiates, and the domain
// is cut into cells on which the limits are linear. What is left in a cell is an identity, or a claim without
// integrals.
#pragma once

#include "regretcheck/coq/script.hpp"
#include "regretcheck/prover/prove.hpp"

namespace regret::coq {

bool has_integrals(const Claim& claim);
bool has_smoothness(const Claim& claim);

/// As `certificate`, for a claim that is proved or refuted. Throws `Undecided` if it has a smoothness(...) that is not
/// tied to the density, of which Coq would then learn nothing.
Script certificate_with_integrals(const Claim& claim, const Decision& decision, const std::string& remark);

}  // namespace regret::coq
