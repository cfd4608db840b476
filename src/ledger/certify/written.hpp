// Theorems written in Coq by hand, which an entry names with `coq = "File.theorem"`.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/coq/check/batch.hpp"
#include "regretcheck/ledger/ledger.hpp"

namespace regret::ledger {

struct CoqFile {
  std::string name;  ///< without ".v"
  std::string text;
};

struct WrittenTheorem {
  std::string name;            ///< "Hedge.regret_bound"
  std::vector<CoqFile> files;  ///< its file and those that it requires, each after what it needs
  /// Each `Definition NAME : R := ...` of the files that is also a `[let]` entry: "File.NAME", and the ledger's value.
  std::vector<std::pair<std::string, Expr>> constants;
};

/// File.v is looked for beside a user's ledger, then among the built-in proofs. Throws `InputError` if it is in neither
/// place, or if files require each other.
WrittenTheorem read_written(const std::string& name, const Ledger& ledger);

/// "the Coq theorem regret_bound of Hedge.v", and the constants that it shares with the ledger.
std::string describe(const WrittenTheorem& theorem);

/// Of the name, the files and the ledger's constants.
std::string digest(const WrittenTheorem& theorem);

/// One file, in which the theorem's files are modules, the constants are proved to be the ledger's, and `claim` is the
/// theorem.
coq::Job job_for(const WrittenTheorem& theorem, const Ledger& ledger);

}  // namespace regret::ledger
