// The connectives and quantifiers of a statement, down to comparisons.
#pragma once

#include "regretcheck/coq/proof/lemma.hpp"
#include "regretcheck/prover/prove.hpp"

namespace regret::coq {

/// The statement with its definitions unfolded: by the decision's derivations, or, if it is a denial, at its witness.
Lemma proof_of(const Formula& statement, const Decision& decision);

}  // namespace regret::coq
