// The checks of this folder, and what they share.
#pragma once

#include "regretcheck/sim/check.hpp"

namespace regret::combinatorial {

CheckOutcome check_action_set(const CheckSettings& settings);
CheckOutcome check_figure_one(const CheckSettings& settings);
CheckOutcome check_blind_plays(const CheckSettings& settings);
CheckOutcome check_chain_rule(const CheckSettings& settings);
CheckOutcome check_observed_variance(const CheckSettings& settings);
CheckOutcome check_regret(const CheckSettings& settings);
CheckOutcome check_growth(const CheckSettings& settings);

/// A finite check's failure at this case.
CheckOutcome refuted_at(const Bindings& values, std::string detail);

}  // namespace regret::combinatorial
