#pragma once

#include <functional>
#include <span>

#include "regretcheck/expr/expr.hpp"

namespace regret {

/// An expression as a fast function of doubles, one for each variable. It rounds as double arithmetic does, so it
/// serves simulations and decides nothing. It may be shared between threads.
using Formula = std::function<double(std::span<const double>)>;

Formula compile_formula(const Expr& e, const std::vector<std::string>& variables);

}  // namespace regret
