// The steps that need no choice: they lose nothing, and bring a goal to the form that the tactics expect.
#pragma once

#include "regretcheck/prover/search/plan.hpp"

namespace regret {

/// Steps with one premise that simplify the facts or the target, in order of preference; the first that applies and
/// changes the goal is taken. Each is built only if those before it fail.
using Tidying = std::optional<Plan> (*)(const Goal&, Region&);
std::span<const Tidying> tidyings();

/// Ways to take apart a min, max, abs, floor, kl or the like. Empty once the goal is smooth.
std::vector<Proposal> unfoldings(const Goal& goal, Region& region);

/// Whether the fact is linear in the variables, with constant coefficients.
bool is_simple(const Fact& fact);

}  // namespace regret
