// A ledger's file before its claims are read: where it is, and the names that it defines.
#pragma once

#include "regretcheck/ledger/ledger.hpp"
#include "regretcheck/support/toml.hpp"

namespace regret::ledger {

struct Document {
  std::string name;
  bool builtin = false;
  Toml root;
};

Document open_document(const std::string& name_or_path);
Document parse_document(std::string_view text, const std::string& path);

std::map<std::string, std::filesystem::path> instance_files(const Document& document);
Scope scope_of(const Document& document);
std::vector<std::string> let_names_of(const Document& document);

}  // namespace regret::ledger
