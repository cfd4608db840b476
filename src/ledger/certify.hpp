// Having Coq check a ledger: a generated certificate for each statement, and the hand-written theorems that it names.
#pragma once

#include <filesystem>
#include <set>

#include "regretcheck/coq/check/batch.hpp"
#include "regretcheck/ledger/certify/record.hpp"
#include "regretcheck/support/json.hpp"

namespace regret::ledger {

struct CertifyOptions {
  std::vector<std::string> only;  ///< ids; empty for all
  std::filesystem::path out;      ///< where to put the files, as LEDGER/ID.v; if empty they stay in the cache
  bool fresh = false;             ///< take nothing from the cache
  long seconds = coq::kDefaultCheckSeconds;  ///< for the prover and for Coq, on each entry
  unsigned threads = 0;                      ///< 0: one a core
  Progress progress;
};

struct Certificate : Attempt {
  std::string ledger, id, digest;
  Verdict expected = Verdict::Proved;
  std::filesystem::path file;  ///< for plain `coqc`, which needs nothing else; empty if there is none
  /// Of a built-in statement that the committed record lists as not accepted. Its failure is no news.
  bool known_gap = false;

  bool fails() const {
    return status == Status::Checked ? verdict != expected : status == Status::Rejected && !known_gap;
  }
  bool is_open() const { return status == Status::Missing && !known_gap && (stands(expected) || is_wrong(expected)); }
};

struct Certified {
  std::vector<Certificate> certificates;  ///< of the entries with `states` or `coq`, in order
  std::set<std::string> axioms;           ///< all of Coq's standard library
  std::string coq;                        ///< its version
};

/// Throws `InputError` if Coq is not installed. What Coq accepts goes in the cache, where `verify` finds it.
Certified certify(const std::vector<Ledger>& ledgers, const CertifyOptions& options = {});

/// {"results": [{"ledger", "id", "checked", "file", "verdict", "expected", "reason"}], "axioms": [...], "coq": VERSION}
Json to_json(const Certified& certified);

/// The text of proofs-check/formal.json.
std::string record_of(const Certified& certified);

}  // namespace regret::ledger
