// A ledger's `check = NAME`: an enumeration or a simulation, for what the claim language cannot say. Its constants
// come from the ledger, so that a wrong constant there makes it fail.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "regretcheck/expr/scope.hpp"

namespace regret {

/// The probability that one sampled check contradicts a true statement.
inline constexpr double kCheckError = 1e-6;

/// The settings of one entry, as written. Each accessor throws an `InputError` that names the place.
struct CheckSettings {
  Scope scope;  ///< the ledger's
  std::map<std::string, Source> sources;

  bool has(const std::string& name) const { return sources.contains(name); }
  /// As typed, for a setting that is a word.
  const std::string& text(const std::string& name) const;
  /// An expression in the ledger's names and in `variables`, which stay free.
  Expr expr(const std::string& name, const std::vector<std::string>& variables = {}) const;
  /// The same, at these values of its variables.
  Expr at(const std::string& name, const Bindings& values) const;
  double real(const std::string& name, double least, double most) const;
  std::int64_t integer(const std::string& name, std::int64_t least, std::int64_t most) const;
  /// A word that must be one of `choices`.
  const std::string& choice(const std::string& name, const std::vector<std::string>& choices) const;
  /// Throws unless `at_least` or `at_most` is set, since the check could not fail.
  void require_a_bound() const;
};

struct CheckOutcome {
  bool passed = false;
  std::string detail;  ///< one line: what was covered, or what went wrong
  /// Of a sampled check: the probability that it contradicts a true statement.
  double error_probability = 0;
  /// Of a finite check that failed: the case, as exact values by name.
  std::map<std::string, std::string> witness;
};

/// One row of a paper's `checks()`.
struct Check {
  enum class Evidence { Finite, Sampled };

  std::string name;
  std::string summary;
  Evidence evidence = Evidence::Finite;
  bool slow = false;  ///< run only by `verify --thorough`
  /// The names that an entry may set. Reading one that it did not set is an error.
  std::vector<std::string> settings;
  /// Seeded, so that it always gives the same outcome. It may be called from any thread.
  std::function<CheckOutcome(const CheckSettings&)> run;
};

}  // namespace regret
