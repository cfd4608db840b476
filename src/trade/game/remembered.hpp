// The exact work that a simulation needs on an instance, done once for many simulations (sim/memo.hpp).
#pragma once

#include "regretcheck/trade/curve.hpp"
#include "regretcheck/trade/game/sampler.hpp"

namespace regret::trade::remembered {

/// `load_instances`. A file is read each time, so a change to it is seen.
std::vector<Instance> instances(const std::vector<std::string>& names_or_paths, const Settings& settings = {});

std::shared_ptr<const std::vector<Arc>> curve(const Instance& instance);
std::shared_ptr<const Sampler> sampler(const Instance& instance);
// These two are rounded.
double best_gain(const Instance& instance);
double smoothness(const Instance& instance);

}  // namespace regret::trade::remembered
