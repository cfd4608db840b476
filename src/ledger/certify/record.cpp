#include "regretcheck/ledger/certify/record.hpp"

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "regretcheck/ledger/certify/digest.hpp"
#include "regretcheck/ledger/certify/written.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/support/json.hpp"

namespace regret::ledger {
namespace {

std::filesystem::path cache_folder() {
  const auto variable = [](const char* name) -> std::filesystem::path {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets one
    return value == nullptr ? "" : value;
  };
  if (!variable("REGRETCHECK_CACHE").empty()) return variable("REGRETCHECK_CACHE");
  const std::filesystem::path shared = variable("XDG_CACHE_HOME");
  return (shared.empty() ? variable("HOME") / ".cache" : shared) / "regretcheck";
}

/// It has "proved DIGEST", "refuted DIGEST" or "gap DIGEST" for each statement of each built-in ledger.
bool is_in_record(const std::string& line) {
  static const std::set<std::string> lines = [] {
    std::set<std::string> all;
    const Json record = Json::parse(builtin_files().at("formal.json"));
    for (const Json& entries : record.at("ledgers")) {
      for (const Json& entry : entries) all.insert(entry.get<std::string>());
    }
    return all;
  }();
  return lines.contains(line);
}

}  // namespace

std::string digest(const Entry& entry) { return entry.coq ? digest(*entry.coq) : digest(entry.states.value().claim); }

Cache::Cache() : folder_(cache_folder()) {}

// A Coq file's name is an identifier.
std::filesystem::path Cache::file(const std::string& digest) const { return folder_ / ("claim_" + digest + ".v"); }

std::optional<Attempt> Cache::find(const std::string& name) const {
  const std::filesystem::path path = file(name).replace_extension(".json");
  std::error_code ignored;
  if (!exists(path, ignored)) return std::nullopt;
  try {
    const Json stored = Json::parse(read_file(path));
    const std::string text = exists(file(name), ignored) ? read_file(file(name)) : "";
    if (stored.at("format") != kRecordFormat || stored.at("file") != digest(name + text)) return std::nullopt;
    return Attempt{stored.at("status"), stored.at("verdict"), stored.at("reason"), stored.at("axioms"),
                   stored.at("conditions")};
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void Cache::store(const std::string& name, const Attempt& attempt, const std::string& text) const {
  std::error_code reported_by_the_write;
  create_directories(folder_, reported_by_the_write);
  if (text.empty()) {
    remove(file(name), reported_by_the_write);
  } else {
    write_file(file(name), text);
  }
  const Json stored{{"format", kRecordFormat},         {"file", digest(name + text)}, {"status", attempt.status},
                    {"verdict", attempt.verdict},      {"reason", attempt.reason},    {"axioms", attempt.axioms},
                    {"conditions", attempt.conditions}};
  write_file(file(name).replace_extension(".json"), stored.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

bool is_known_gap(const std::string& digest) { return is_in_record("gap " + digest); }

bool is_formal(const Ledger& ledger, const Entry& entry, Verdict verdict) {
  const std::string name = digest(entry);
  // The built-in theorems serve any ledger; a user's statements owe their evidence to the user's own run.
  if ((ledger.builtin || entry.coq) && is_in_record(to_string(verdict) + " " + name)) return true;
  const std::optional<Attempt> cached = Cache().find(name);
  return cached && cached->status == Attempt::Status::Checked && cached->verdict == verdict;
}

}  // namespace regret::ledger
