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

/// What Coq made of an entry's certificate.
struct Cached {
  Verdict verdict = Verdict::Proved;
  bool accepted = false;
  std::string reason;  ///< if not
  std::set<std::string> axioms;
  std::string coq;  ///< its version
};

/// Damage to a cache costs only the time to check again.
class Cache {
 public:
  /// In $REGRETCHECK_CACHE, or else regretcheck/ under $XDG_CACHE_HOME or ~/.cache.
  Cache();

  std::optional<Cached> find(const std::string& digest) const;
  /// The Coq file, which is there if `find` finds anything.
  std::filesystem::path file(const std::string& digest) const;
  void store(const std::string& digest, const Cached& cached, const std::string& text) const;

 private:
  std::filesystem::path folder_;
};

/// Whether the committed record, proofs-check/formal.json, has this verdict for the entry's present text.
bool is_recorded(const Entry& entry, Verdict verdict);

/// Whether Coq has accepted a proof of this verdict on the entry's present text.
bool is_formal(const Ledger& ledger, const Entry& entry, Verdict verdict);

}  // namespace regret::ledger
