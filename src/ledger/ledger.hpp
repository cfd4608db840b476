// A ledger holds the claims of one paper, as docs/ledgers.md describes. Reading one decides nothing.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "regretcheck/expr/scope.hpp"
#include "regretcheck/ledger/evidence.hpp"

namespace regret::ledger {

/// `states`: a claim of the language, and the text that it was read from.
struct Statement {
  std::string text;
  Claim claim;
};

/// `check = NAME`: an enumeration or a simulation, bound to the entry's settings. See ledger/checks.hpp.
struct BoundCheck;

/// `coq = "File.theorem"`: a theorem written in Coq by hand. See ledger/certify/written.hpp.
struct WrittenTheorem;

/// `constant = { name = "...", printed = EXPR, best = EXPR }`: a row of the report's table of constants.
struct Constant {
  std::string name;
  Expr printed, best;
};

/// One `[[claim]]`. It has at most one of `states`, `check`, `coq` and `cited`; with none, it is argued from `needs`.
struct Entry {
  std::string id;
  std::string source;  ///< where the paper says it: "Equation 4"
  std::string title;   ///< optional: what it says, in a few words
  std::string note;
  std::string place;  ///< "FILE:LINE:COLUMN"

  std::optional<Statement> states;
  std::shared_ptr<const BoundCheck> check;
  std::shared_ptr<const WrittenTheorem> coq;
  std::optional<std::string> cited;
  /// In the place of `states`: why its text, though valid, cannot be made a claim.
  std::optional<std::string> obstacle;

  std::vector<std::size_t> needs;         ///< indices into `Ledger::entries`
  std::optional<std::size_t> correction;  ///< likewise
  Verdict expected = Verdict::Proved;
  std::optional<Constant> constant;

  bool is_argued() const { return !states && !check && !coq && !cited && !obstacle; }
};

/// One `[[remark]]`, with `source` and `note`: a fault found by reading, with nothing to compute and so no verdict.
struct Remark {
  std::string source, note;
};

/// Ids are distinct, and `needs` and `correction` form no cycle.
struct Ledger {
  std::string name;  ///< a built-in name, or the path as given
  bool builtin = false;
  std::string title;
  Scope scope;                                             ///< the instance functions and the `[let]` entries
  std::vector<std::string> let_names;                      ///< those entries' names, in the file's order
  std::map<std::string, std::filesystem::path> instances;  ///< its own, by name
  std::vector<Entry> entries;
  std::vector<Remark> remarks;

  std::optional<std::size_t> find(const std::string& id) const;
  /// Every index, each after those of its needs and its correction.
  std::vector<std::size_t> steps_first() const;
  /// The statements among an entry's needs, and then among theirs, for the search to try.
  std::vector<Claim> lemmas_for(const Entry& entry) const;
};

/// One for each proofs-check/*.toml.
std::vector<std::string> builtin_names();

/// Reads a built-in ledger or a file. An `InputError` names the file, line and column.
Ledger read(const std::string& name_or_path);
/// Reads those named, or all the built-in ones if none is.
std::vector<Ledger> read_all(const std::vector<std::string>& names_or_paths);
/// Reads a ledger's text as if it were the file `path`.
Ledger parse(const std::string& text, const std::string& path);

/// gft(...) and the other instance functions, over the built-in instances.
Scope builtin_scope();
/// `read(name_or_path).scope`, without reading the claims.
Scope read_scope(const std::string& name_or_path);

}  // namespace regret::ledger
