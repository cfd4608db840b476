// The pictures of the built-in papers, each computed afresh from the ledger, the instances or a seeded simulation.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/ledger/verify.hpp"
#include "regretcheck/report/plot.hpp"

namespace regret::report {

struct Figure {
  std::string name;  ///< for a file: "tents"
  std::string caption;
  Plot plot;
};

/// Those of the built-in ledgers among `ledgers`, computed in parallel. A user's ledger has none.
std::vector<Figure> figures(const std::vector<ledger::Verified>& ledgers, const Progress& progress = {});

}  // namespace regret::report
