// Every counterexample of a claim over one integer variable.
#pragma once

#include <optional>
#include <vector>

#include "regretcheck/prover/prove.hpp"

namespace regret {

/// Consecutive integers. A missing end is infinite.
struct FailingRun {
  std::optional<Integer> from, to;
};

/// The integers at which the claim fails, in order; it is proved at all others. Throws `Undecided` if time runs out.
std::vector<FailingRun> failures(const Claim& claim, double timeout_seconds = kDefaultTimeout);

/// {"verdict", "witness", "reason", "count", "runs": [{"from", "to"}]}, the numbers as text.
Json to_json(const std::vector<FailingRun>& runs, const Claim& claim);

/// Lowers a witness to the least one, under the caller's deadline. Returns why it may not be the least, or nothing.
std::string lower_to_least(const Claim& claim, Bindings& witness);

}  // namespace regret
