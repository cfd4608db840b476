// Looking for counterexamples, and making them simple. The kernel's `refutes` has the last word on each.
#pragma once

#include "regretcheck/prover/search/search.hpp"

namespace regret {

/// Offers the samples at which the goal fails.
void try_samples(const Goal& goal, Region& region, const Search::Suspect& suspect);
/// Draws many more, out to huge sizes, and walks downhill from the closest calls.
void hunt(const Goal& goal, Region& region, const Search::Suspect& suspect);

/// A point that passes `test`, as `point` does, with numbers as simple as a greedy search finds.
Bindings simplest_point(Bindings point, const Claim& claim, const std::function<bool(const Bindings&)>& test);

}  // namespace regret
