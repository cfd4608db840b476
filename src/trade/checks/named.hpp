// The rows of `checks()`, by the file that holds them.
#pragma once

#include "regretcheck/sim/check.hpp"
#include "regretcheck/sim/simulation.hpp"

namespace regret::trade {

std::vector<Check> lower_bound_checks();
std::vector<Check> small_game_checks();
std::vector<Check> path_checks();
std::vector<Check> regret_checks();

/// Passes if the least of `tests` p-values is above its share of `kCheckError`.
CheckOutcome judge(double least_p_value, int tests, const std::string& subject);

/// The entry's `learner`, `against`, `adversary`, `horizon`, `runs`, `K`, `eta` and `gamma`, of those that it has, as a
/// request on one thread. The last three may use T.
Simulation simulation_of(const CheckSettings& settings);

}  // namespace regret::trade
