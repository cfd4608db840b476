// What the papers bring besides their ledgers. A further one is proofs-check/NAME.cpp, which defines `NAME_paper()`.
#pragma once

#include <vector>

#include "regretcheck/sim/check.hpp"
#include "regretcheck/sim/simulation.hpp"

namespace regret {

struct Paper {
  std::vector<Problem> problems;  ///< for `simulate` and `sweep`
  std::vector<Check> checks;      ///< for any ledger
};

const Paper& all_papers();

}  // namespace regret
