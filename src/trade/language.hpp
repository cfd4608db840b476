// Instances in the claim language.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "regretcheck/expr/scope.hpp"

namespace regret::trade {

/// Defines gft, welfare, profit, volume, feedback, mass and smoothness on the built-in instances and on `files`, each
/// of which is read when first used. A call becomes a `Named` node whose body is a sum of integrals of the density, and
/// whose requirement is 0 <= p <= q <= 1 and that the settings give a distribution.
void define_instance_functions(Scope& scope, const std::map<std::string, std::filesystem::path>& files = {});

}  // namespace regret::trade
