#pragma once

#include "regretcheck/sim/simulation.hpp"
#include "regretcheck/trade/game/adversary.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {

/// `trade` and `apple`.
const std::vector<Problem>& problems();
inline bool is_problem(const std::string& name) { return std::ranges::count(problems(), name, &Problem::name) > 0; }

/// What a request cannot name. Each takes the place of what it does name.
struct Guests {
  std::optional<LearnerKind> learner;
  /// For `trade` only: an adversary, and instances by their places after --against.
  std::function<std::unique_ptr<Adversary>()> adversary;
  std::map<std::size_t, Instance> instances;
};

/// `Problem::prepare` for either.
Prepared prepare_with(const Simulation& request, const Guests& guests);

}  // namespace regret::trade
