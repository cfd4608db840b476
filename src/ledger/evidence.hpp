// What became of an entry, and how far that can be trusted.
#pragma once

#include <string>
#include <vector>

namespace regret::ledger {

/// From the strongest to the weakest.
enum class Evidence { Formal, Exact, Finite, Sampled, Argued, Cited };

enum class Verdict {
  Proved,
  Refuted,
  Supported,
  Contradicted,
  StepsHold,
  StepBroken,
  Assumed,
  Skipped,    ///< a slow check, or what needs one, outside a thorough run
  Undecided,  ///< no answer in time, here or in a step
  Undefined,  ///< the entry has no meaning somewhere on its domain
};

/// Proved, supported, steps-hold or assumed.
bool stands(Verdict verdict);
/// Refuted or contradicted.
bool is_wrong(Verdict verdict);
/// Wrong, or step-broken.
bool falls(Verdict verdict);

/// The words of the JSON output and of `expect`: "exact", "steps-hold".
std::string to_string(Evidence evidence);
std::string to_string(Verdict verdict);
/// One line on what the evidence amounts to.
std::string meaning(Evidence evidence);
/// The word for each verdict, in the order of the enumeration.
const std::vector<std::string>& verdict_words();

}  // namespace regret::ledger
