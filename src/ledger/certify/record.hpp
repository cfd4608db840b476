// What Coq has accepted: the record built into the program, and the cache that `certify` writes.
#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "regretcheck/ledger/ledger.hpp"

namespace regret::ledger {

inline constexpr int kRecordFormat = 1;

/// Names the present text of an entry that has `states` or `coq`, with every definition, density and file under it.
std::string digest(const Entry& entry);

/// What became of the attempt to have Coq check an entry.
struct Attempt {
  enum class Status {
    Checked,
    Rejected,  ///< by Coq, or for an `Admitted` or a foreign axiom
    Missing,   ///< the prover has no verdict, no Coq proof of it can be generated, or Coq did not finish
  };

  Status status = Status::Missing;
  Verdict verdict = Verdict::Undecided;
  std::string reason;  ///< unless checked
  std::set<std::string> axioms;
  /// What else the outcome depended on. It is reused only under the same.
  std::string conditions;
};

/// Damage to a cache costs only the time to check again.
class Cache {
 public:
  /// In $REGRETCHECK_CACHE, or else regretcheck/ under $XDG_CACHE_HOME or ~/.cache.
  Cache();

  std::optional<Attempt> find(const std::string& digest) const;
  /// Where the attempt's Coq file is, if it had one.
  std::filesystem::path file(const std::string& digest) const;
  /// `text` is empty if there is no Coq file.
  void store(const std::string& digest, const Attempt& attempt, const std::string& text) const;

 private:
  std::filesystem::path folder_;
};

/// Whether the committed record, proofs-check/formal.json, lists this digest among those that Coq has not accepted.
bool is_known_gap(const std::string& digest);

/// Whether Coq has accepted a proof of this verdict on the entry's present text.
bool is_formal(const Ledger& ledger, const Entry& entry, Verdict verdict);

}  // namespace regret::ledger
