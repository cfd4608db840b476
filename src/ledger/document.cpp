#include "regretcheck/ledger/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "regretcheck/expr/parser.hpp"
#include "regretcheck/expr/toml_source.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/support/suggest.hpp"
#include "regretcheck/trade/language.hpp"

namespace regret::ledger {
namespace fs = std::filesystem;

std::map<std::string, fs::path> instance_files(const Document& document) {
  std::map<std::string, fs::path> files;
  const Toml* table = document.root.find("instances");
  if (table == nullptr) return files;
  for (const Toml& entry : table->entries()) {
    const fs::path path = fs::path(document.name).parent_path() / entry.string();
    if (std::error_code ignored; !fs::exists(path, ignored)) {
      throw entry.error(fmt::format("the instance '{}' must be a file, relative to the ledger, but there is no {}",
                                    entry.key(), path.string()));
    }
    files.emplace(entry.key(), path);
  }
  return files;
}

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (const auto& [name, text] : builtin_files()) {
    if (const fs::path path(name); path.extension() == ".toml" && !path.has_parent_path()) names.push_back(path.stem());
  }
  // The largest first, which puts the main paper's errors at the top of a report.
  std::ranges::stable_sort(names, std::greater(),
                           [](const std::string& name) { return builtin_files().at(name + ".toml").size(); });
  return names;
}

Document parse_document(std::string_view text, const std::string& path) {
  Document document{path, false, Toml::parse(text, path)};
  if (const Toml* format = document.root.find("format"); format != nullptr && format->expression() != "1") {
    throw format->error(
        fmt::format("this program reads ledgers of format 1, but this is of format {}", format->expression()));
  }
  document.root.allow_keys({"title", "format", "let", "instances", "claim", "remark"});
  return document;
}

Document open_document(const std::string& name_or_path) {
  const std::vector<std::string> names = builtin_names();
  if (std::ranges::find(names, name_or_path) != names.end()) {
    const std::string file = name_or_path + ".toml";
    return {name_or_path, true, parse_document(builtin_files().at(file), file).root};
  }
  if (std::error_code ignored; !fs::exists(name_or_path, ignored)) {
    throw InputError(fmt::format("a ledger must be a file or a built-in name ({}), but '{}' is neither{}",
                                 fmt::join(names, ", "), name_or_path, suggestion(name_or_path, names)));
  }
  return parse_document(read_file(name_or_path), name_or_path);
}

Scope builtin_scope() {
  Scope scope;
  trade::define_instance_functions(scope);
  return scope;
}

Scope scope_of(const Document& document) {
  Scope scope;
  trade::define_instance_functions(scope, instance_files(document));
  scope.define(definitions_of(document.root));
  return scope;
}

std::vector<std::string> let_names_of(const Document& document) {
  std::vector<std::string> names;
  for (const auto& [head, body] : definitions_of(document.root)) names.push_back(Parser(head, nullptr).head().front());
  return names;
}

Scope read_scope(const std::string& name_or_path) { return scope_of(open_document(name_or_path)); }

}  // namespace regret::ledger
