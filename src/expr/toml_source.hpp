// Formulas written in a TOML file, ready to parse with errors that point into that file.
#pragma once

#include "regretcheck/expr/scope.hpp"
#include "regretcheck/support/toml.hpp"

namespace regret {

/// A formula in quotes, or a bare number.
inline Source source_of(const Toml& value) {
  return {value.expression(), value.origin(), value.position().line, value.position().column};
}

/// The key of a `[let]` entry, such as "tent(u, r, x)".
inline Source key_source_of(const Toml& value) {
  return {value.key(), value.origin(), value.key_position().line, value.key_position().column};
}

/// The heads and bodies of a document's `[let]`, for `Scope::define`.
inline std::vector<std::pair<Source, Source>> definitions_of(const Toml& document) {
  std::vector<std::pair<Source, Source>> definitions;
  if (const Toml* table = document.find("let")) {
    for (const Toml& entry : table->entries()) definitions.emplace_back(key_source_of(entry), source_of(entry));
  }
  return definitions;
}

}  // namespace regret
