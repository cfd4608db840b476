#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/toml_source.hpp"
#include "regretcheck/ledger/certify/written.hpp"
#include "regretcheck/ledger/checks.hpp"
#include "regretcheck/ledger/document.hpp"
#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/suggest.hpp"

namespace regret::ledger {
namespace {

using IndexById = std::unordered_map<std::string, std::size_t>;

std::string text_of(const Toml& table, std::string_view key) {
  const Toml* value = table.find(key);
  return value == nullptr ? "" : value->string();
}

/// The place of a word among `words`.
std::size_t choice_of(const Toml& value, const std::vector<std::string>& words) {
  return index_among(value.place() + ": " + value.key(), value.string(), words);
}

std::shared_ptr<const BoundCheck> read_check(const Toml& table, const Scope& scope) {
  std::vector<std::string> names;
  for (const Check& check : known_checks()) names.push_back(check.name);
  BoundCheck bound{known_checks()[choice_of(table.at("check"), names)], {scope, {}}};
  for (const std::string& name : bound.check.settings) {
    if (const Toml* value = table.find(name)) bound.settings.sources.emplace(name, source_of(*value));
  }
  return std::make_shared<const BoundCheck>(std::move(bound));
}

Constant read_constant(const Toml& table, const Scope& scope) {
  table.allow_keys({"name", "printed", "best"});
  return {table.at("name").string(), parse_expr(source_of(table.at("printed")), scope),
          parse_expr(source_of(table.at("best")), scope)};
}

IndexById index_ids(const std::vector<Toml>& tables) {
  IndexById indices;
  for (const Toml& table : tables) {
    const Toml& id = table.at("id");
    if (id.string().empty()) throw id.error("'id' must not be empty");
    const auto [earlier, added] = indices.emplace(id.string(), indices.size());
    if (!added) {
      throw id.error(fmt::format("each id must be used once, but '{}' is also at line {}", id.string(),
                                 tables[earlier->second].at("id").position().line));
    }
  }
  return indices;
}

std::size_t referent(const Toml& id, const IndexById& indices) {
  if (const auto found = indices.find(id.string()); found != indices.end()) return found->second;
  std::vector<std::string> ids;
  for (const auto& [known, index] : indices) ids.push_back(known);
  std::ranges::sort(ids);
  throw id.error(fmt::format("'{}' must name a claim of this ledger, but none has the id '{}'{}", id.key(), id.string(),
                             suggestion(id.string(), ids)));
}

Verdict expectation(const Toml& table, const Entry& entry) {
  if (const Toml* word = table.find("expect")) return static_cast<Verdict>(choice_of(*word, verdict_words()));
  if (entry.states || entry.obstacle || entry.coq) return Verdict::Proved;
  if (entry.check) return Verdict::Supported;
  return entry.cited ? Verdict::Assumed : Verdict::StepsHold;
}

std::shared_ptr<const WrittenTheorem> read_coq(const Toml& value, const Ledger& ledger) {
  const std::string& name = value.string();
  try {
    return std::make_shared<const WrittenTheorem>(read_written(name, ledger));
  } catch (const InputError& error) {
    throw value.error(error.what());
  }
}

Entry read_entry(const Toml& table, const Ledger& ledger, const IndexById& indices) {
  const Scope& scope = ledger.scope;
  Entry entry;
  std::vector<std::string> keys{"id",    "source",     "title",  "states", "check",    "cited",
                                "needs", "correction", "expect", "note",   "constant", "coq"};
  if (table.find("check") != nullptr) {
    entry.check = read_check(table, scope);
    keys.insert(keys.end(), entry.check->check.settings.begin(), entry.check->check.settings.end());
  }
  table.allow_keys(keys);
  entry.id = table.at("id").string();
  entry.place = table.at("id").place();
  entry.source = text_of(table, "source");
  entry.title = text_of(table, "title");
  entry.note = text_of(table, "note");
  if (const Toml* states = table.find("states")) {
    try {
      entry.states = {states->string(), parse_claim(source_of(*states), scope)};
    } catch (const Undecided& error) {
      entry.obstacle = error.what();
    }
  }
  if (const Toml* coq = table.find("coq")) entry.coq = read_coq(*coq, ledger);
  if (const Toml* cited = table.find("cited")) entry.cited = cited->string();
  if (const Toml* needs = table.find("needs")) {
    for (const Toml& id : needs->array()) entry.needs.push_back(referent(id, indices));
  }
  if (const Toml* id = table.find("correction")) entry.correction = referent(*id, indices);
  if (const Toml* constant = table.find("constant")) entry.constant = read_constant(*constant, scope);
  entry.expected = expectation(table, entry);

  const int grounds =
      (entry.states || entry.obstacle ? 1 : 0) + (entry.check ? 1 : 0) + (entry.coq ? 1 : 0) + (entry.cited ? 1 : 0);
  if (grounds > 1 || (grounds == 0 && entry.needs.empty())) {
    throw table.error(
        fmt::format("the claim '{}' must have one of 'states', 'check', 'coq' and 'cited', or else 'needs', but has {}",
                    entry.id, grounds == 0 ? "none" : "several"));
  }
  return entry;
}

Ledger read_document(const Document& document) {
  const Toml& root = document.root;
  Ledger ledger{.name = document.name, .builtin = document.builtin, .title = text_of(root, "title")};
  ledger.scope = scope_of(document);
  ledger.let_names = let_names_of(document);
  ledger.instances = instance_files(document);
  const Toml* claims = root.find("claim");
  if (claims == nullptr || claims->array().empty()) throw root.error("a ledger must have a [[claim]], but has none");
  const IndexById indices = index_ids(claims->array());
  for (const Toml& table : claims->array()) {
    checkpoint();
    ledger.entries.push_back(read_entry(table, ledger, indices));
  }
  ledger.steps_first();  // refuses a cycle
  if (const Toml* remarks = root.find("remark")) {
    for (const Toml& table : remarks->array()) {
      table.allow_keys({"source", "note"});
      ledger.remarks.push_back({table.at("source").string(), table.at("note").string()});
    }
  }
  return ledger;
}

}  // namespace

Ledger read(const std::string& name_or_path) { return read_document(open_document(name_or_path)); }

Ledger parse(const std::string& text, const std::string& path) { return read_document(parse_document(text, path)); }

std::vector<Ledger> read_all(const std::vector<std::string>& names_or_paths) {
  std::vector<Ledger> ledgers;
  for (const std::string& name : names_or_paths.empty() ? builtin_names() : names_or_paths) {
    ledgers.push_back(read(name));
  }
  return ledgers;
}

}  // namespace regret::ledger
