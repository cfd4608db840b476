#pragma once

#include "regretcheck/report/plot.hpp"
#include "regretcheck/sweep/sweep.hpp"

namespace regret::report {

/// What `sweep --plot` draws: each series with its standard errors, on logarithmic axes where its values allow.
Plot sweep_plot(const SweepResult& result);

}  // namespace regret::report
