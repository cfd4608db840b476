// What `simulate` and `sweep` share.
#pragma once

#include "regretcheck/cli/command.hpp"
#include "regretcheck/sim/simulation.hpp"

namespace regret::cli {

std::vector<Option> simulation_options(const Problem& problem);
Simulation read_simulation(const Problem& problem, const Arguments& arguments);

/// "20512 ± 135", to the digits that the error leaves.
std::string describe(const Estimate& estimate);

}  // namespace regret::cli
