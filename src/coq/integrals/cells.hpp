// Proving one comparison that has integrals in it.
#pragma once

#include "regretcheck/coq/integrals/workshop.hpp"

namespace regret::coq {

/// The goal is the comparison, with its definitions unfolded.
std::string prove_by_cells(const Cond& comparison, const Place& place, Workshop& workshop);

}  // namespace regret::coq
