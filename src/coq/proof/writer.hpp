// A graph of inferences as Coq text.
#pragma once

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/proof/lemma.hpp"

namespace regret::coq {

inline constexpr std::size_t kMaxProofBytes = std::size_t{4} << 20;

/// A longer number overflows Coq's stack.
inline constexpr std::size_t kMaxDigits = 4000;

struct Written {
  /// What tactics solve: one general lemma for all the inferences of the same shape.
  std::string lemmas;
  /// Sentences that prove the goal. They assert each statement once, as early as its premises allow.
  std::string proof;
};

/// Throws `Undecided` past either limit.
Written write_out(const Lemma& goal, Notation& notation);

}  // namespace regret::coq
