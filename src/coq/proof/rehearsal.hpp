// Foresees what Coq's `interval` will do, by doing much the same in our own interval arithmetic.
#pragma once

#include <array>

#include "regretcheck/algebra/facts.hpp"

namespace regret::coq {

/// The lower and upper end of each variable. A missing one is infinite.
using Ranges = std::map<std::string, std::array<std::optional<Rational>, 2>>;

struct Rehearsal {
  enum class Outcome { Works, Blurred, Fails };

  Outcome outcome = Outcome::Fails;  ///< `Blurred`: more bits may help
  std::vector<std::string> cut;      ///< the variables to bisect, in turn
  long depth = 0;
  bool by_taylor = false;  ///< with Taylor models in the one variable that is cut
};

/// Only the `variables` among the ranges may be cut. It fails where Coq would be slow.
Rehearsal rehearse(const Fact& fact, const Ranges& ranges, const std::vector<std::string>& variables, long bits,
                   bool needs_taylor);

}  // namespace regret::coq
