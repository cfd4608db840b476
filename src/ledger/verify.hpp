// Deciding the entries of ledgers.
#pragma once

#include <map>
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

inline constexpr std::size_t kMaxBrokenListed = 32;

struct Result {
  Verdict verdict = Verdict::Skipped;
  std::optional<Evidence> evidence;                 ///< empty when skipped, undecided or undefined
  Bindings witness;                                 ///< of a refuted statement
  std::map<std::string, std::string> failing_case;  ///< of a refuted check
  std::string reason;                               ///< what a check saw, or why there is no answer
  bool asked = false;  ///< false for an entry that `only` left out, even if it was decided as a step

  /// Of an entry that falls: its correction stands, or all its steps do once the wrong ones give way to theirs.
  bool restored = false;

  // Of an argued entry, through all its steps and theirs:
  std::vector<std::size_t> broken;     ///< the wrong ones, up to `kMaxBrokenListed`
  std::optional<std::size_t> weakest;  ///< the one with the weakest evidence, after corrections
};

/// The witness or the failing case, as exact values by name.
std::map<std::string, std::string> witness_text(const Result& result);

/// A ledger and a result for each of its entries, in the same order.
struct Verified {
  Ledger ledger;
  std::vector<Result> results;

  /// Whether the verdict is the expected one, or skipped.
  bool as_expected(std::size_t index) const;
};

/// Throws `InputError` if an id is in no ledger.
void require_ids(const std::vector<Ledger>& ledgers, const std::vector<std::string>& wanted);

/// Decides the entries in parallel. `expect` is never consulted, and an entry with no answer does not stop the others.
/// Throws `InputError` if an id of `only` is in no ledger.
std::vector<Verified> verify(std::vector<Ledger> ledgers, const Options& options = {});

/// How many of the entries asked for ended in each way.
struct Tally {
  std::size_t entries = 0;
  std::map<Verdict, std::size_t> verdicts;
  std::map<Verdict, std::size_t> unexpected;  ///< by the verdict reached
};
Tally tally(const std::vector<Verified>& ledgers);
/// "9 entries: 8 proved, 1 refuted. All as expected."
std::string to_string(const Tally& tally);

/// {"results": [...], "remarks": [...]}
Json to_json(const std::vector<Verified>& ledgers);

}  // namespace regret::ledger
