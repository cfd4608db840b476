// Proofs in words.
#pragma once

#include <string>

#include "regretcheck/prover/kernel/proof.hpp"

namespace regret {

/// "1 + x <= exp(x)": the negative terms are moved across.
std::string to_string(const Fact& fact);
std::string to_string(const Facts& facts);

/// Cut short, if it is too long to read.
std::string brief(const std::string& text);

/// The proof as nested steps, one to a line.
std::string explain(const Proof& proof);
/// Each comparison of the claim at a point, with the value of both sides.
std::string explain(const Claim& claim, const Bindings& witness, long digits);

}  // namespace regret
