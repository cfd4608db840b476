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

/// "proved DIGEST" or "refuted DIGEST" for each entry of each built-in ledger that Coq accepted.
std::set<std::string> read_record() {
  std::set<std::string> lines;
  const Json record = Json::parse(builtin_files().at("formal.json"));
  for (const Json& entries : record.at("accepted")) {
    for (const Json& line : entries) lines.insert(line.get<std::string>());
  }
  return lines;
}

}  // namespace

std::string digest(const Entry& entry) { return entry.coq ? digest(*entry.coq) : digest(entry.states.value().claim); }

Cache::Cache() : folder_(cache_folder()) {}

// A Coq file's name is an identifier.
std::filesystem::path Cache::file(const std::string& digest) const { return folder_ / ("claim_" + digest + ".v"); }

std::optional<Cached> Cache::find(const std::string& name) const {
  const std::filesystem::path path = file(name).replace_extension(".json");
  if (std::error_code ignored; !exists(path, ignored)) return std::nullopt;
  try {
    const Json stored = Json::parse(read_file(path));
    if (stored.at("format") != kRecordFormat || stored.at("file") != digest(read_file(file(name)))) return std::nullopt;
    return Cached{stored.at("refuted").get<bool>() ? Verdict::Refuted : Verdict::Proved, stored.at("accepted"),
                  stored.at("reason"), stored.at("axioms"), stored.at("coq")};
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void Cache::store(const std::string& name, const Cached& cached, const std::string& text) const {
  std::error_code reported_by_the_write;
  create_directories(folder_, reported_by_the_write);
  write_file(file(name), text);
  const Json stored{{"format", kRecordFormat},     {"file", digest(text)},    {"refuted", cached.verdict == Verdict::Refuted},
                    {"accepted", cached.accepted}, {"reason", cached.reason}, {"axioms", cached.axioms},
                    {"coq", cached.coq}};
  write_file(file(name).replace_extension(".json"), stored.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

bool is_recorded(const Entry& entry, Verdict verdict) {
  static const std::set<std::string> record = read_record();
  return record.contains(to_string(verdict) + " " + digest(entry));
}

bool is_formal(const Ledger& ledger, const Entry& entry, Verdict verdict) {
  // The built-in theorems serve any ledger; a user's statements owe their evidence to the user's own run.
  if ((ledger.builtin || entry.coq) && is_recorded(entry, verdict)) return true;
  const std::optional<Cached> cached = Cache().find(digest(entry));
  return cached && cached->accepted && cached->verdict == verdict;
}

}  // namespace regret::ledger
