#pragma once

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/prover/kernel/proof.hpp"

namespace regret {

/// The goals from which `goal` follows by `step`, or nothing if the step does not apply. `algebra` is over the goal's
/// facts, and is passed in only so that its memory serves several steps.
std::optional<std::vector<Goal>> premises(const Goal& goal, const Step& step, Algebra& algebra);

/// Whether the variable occurs in the goal, or is one of its integers.
bool mentions(const Goal& goal, const std::string& variable);

}  // namespace regret
