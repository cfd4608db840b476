// Deciding the entries of ledgers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "regretcheck/ledger/ledger.hpp"
#include "regretcheck/prover/prove.hpp"
#include "regretcheck/support/json.hpp"
#include "regretcheck/support/progress.hpp"

namespace regret::ledger {

struct Options {
  std::vector<std::string> only;  ///< ids to report; empty for all. Their steps and corrections are decided too.
  bool thorough = false;          ///< also run the slow checks
  double timeout_seconds = kDefaultTimeout;  ///< for each statement
  unsigned threads = 0;                      ///< 0: one a core
  Progress progress;
};

struct Result {
  Verdict verdict = Verdict::Skipped;
  std::optional<Evidence> evidence;  ///< empty when skipped, undecided or undefined
  Bindings witness;
  std::string reason;  ///< what a check saw, or why there is no answer
  bool asked = false;  ///< false for an entry that `only` left out, even if it was decided as a step

  // Of an argued entry, through all its steps and theirs:
  std::vector<std::size_t> broken;     ///< the refuted and contradicted ones
  bool restored = false;               ///< every step stands once the broken ones give way to their corrections
  std::optional<std::size_t> weakest;  ///< the one with the weakest evidence, after corrections
};

/// A ledger and a result for each of its entries, in the same order.
struct Verified {
  Ledger ledger;
  std::vector<Result> results;

  /// Whether the verdict is the expected one, or skipped.
  bool as_expected(std::size_t index) const;
};

/// Decides the entries in parallel. `expect` is never consulted, and an entry with no answer does not stop the others.
/// Throws `InputError` if an id of `only` is in no ledger.
std::vector<Verified> verify(std::vector<Ledger> ledgers, const Options& options = {});

/// How many of the entries asked for ended in each way.
struct Tally {
  std::size_t entries = 0, standing = 0, wrong = 0, touched = 0, assumed = 0, skipped = 0;
  std::size_t undecided = 0, undefined = 0;  ///< and not expected to be
  std::size_t unexpected = 0;                ///< decided, against `expect`
};
Tally tally(const std::vector<Verified>& ledgers);
/// "91 entries: 70 hold, 9 are wrong as printed, ..."
std::string to_string(const Tally& tally);

/// {"results": [...], "remarks": [...]}
Json to_json(const std::vector<Verified>& ledgers);

}  // namespace regret::ledger
