// Branch and bound in interval arithmetic.
#pragma once

#include "regretcheck/prover/kernel/proof.hpp"

namespace regret {

struct BoxOutcome {
  bool proved = false;
  /// If not: whether the target fails throughout `box`, which is then a point of the region as far as intervals tell.
  bool fails = false;
  /// If not: whether it was the budget that ran out, so that a larger one might do.
  bool exhausted = false;
  /// Where it stopped. Boxes are taken from left to right, so in one variable all before this one are proved.
  std::map<std::string, Interval> box;
};

/// Tries to show the goal on the box of its variables' ranges, cut into at most `budget` boxes. A box is settled by
/// plain evaluation, by monotonicity, by mean-value forms, or by a fact that fails on it.
BoxOutcome search_boxes(const Goal& goal, long budget);

}  // namespace regret
