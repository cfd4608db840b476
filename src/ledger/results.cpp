// The results, counted and as JSON.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "regretcheck/expr/print.hpp"
#include "regretcheck/ledger/verify.hpp"

namespace regret::ledger {
namespace {

Json result_json(const Verified& verified, std::size_t index) {
  const Entry& entry = verified.ledger.entries[index];
  const Result& result = verified.results[index];
  const auto id_of = [&](std::optional<std::size_t> other) {
    return other ? Json(verified.ledger.entries[*other].id) : Json();
  };
  const auto ids_of = [&](const std::vector<std::size_t>& others) {
    Json ids = Json::array();
    for (const std::size_t other : others) ids.push_back(id_of(other));
    return ids;
  };
  Json row;
  row["ledger"] = verified.ledger.name;
  row["id"] = entry.id;
  row["source"] = entry.source;
  row["verdict"] = to_string(result.verdict);
  row["expected"] = to_string(entry.expected);
  row["evidence"] = result.evidence ? Json(to_string(*result.evidence)) : Json();
  row["witness"] = result.verdict == Verdict::Refuted ? Json(witness_text(result)) : Json();
  row["correction"] = id_of(entry.correction);
  row["title"] = entry.title;
  row["states"] = entry.states ? Json(entry.states->text) : Json();
  row["note"] = entry.note;
  row["reason"] = result.reason;
  row["needs"] = ids_of(entry.needs);
  row["broken"] = ids_of(result.broken);
  row["restored"] = falls(result.verdict) ? Json(result.restored) : Json();
  row["weakest"] = id_of(result.weakest);
  return row;
}

}  // namespace

std::map<std::string, std::string> witness_text(const Result& result) {
  std::map<std::string, std::string> values = result.failing_case;
  for (const auto& [name, value] : result.witness) values[name] = regret::to_string(value);
  return values;
}

bool Verified::as_expected(std::size_t index) const {
  return results[index].verdict == ledger.entries[index].expected || results[index].verdict == Verdict::Skipped;
}

Tally tally(const std::vector<Verified>& ledgers) {
  Tally total;
  for (const Verified& verified : ledgers) {
    for (std::size_t index = 0; index < verified.results.size(); ++index) {
      if (!verified.results[index].asked) continue;
      const Verdict verdict = verified.results[index].verdict;
      ++total.entries;
      ++total.verdicts[verdict];
      if (!verified.as_expected(index)) ++total.unexpected[verdict];
    }
  }
  return total;
}

std::string to_string(const Tally& tally) {
  std::vector<std::string> counts;
  counts.reserve(tally.verdicts.size());
  for (const auto& [verdict, count] : tally.verdicts) counts.push_back(fmt::format("{} {}", count, to_string(verdict)));
  std::size_t unexpected = 0;
  for (const auto& [verdict, count] : tally.unexpected) unexpected += count;
  return fmt::format("{} {}: {}. {}.", tally.entries, tally.entries == 1 ? "entry" : "entries", fmt::join(counts, ", "),
                     unexpected == 0 ? "All as expected" : fmt::format("{} not as expected", unexpected));
}

Json to_json(const std::vector<Verified>& ledgers) {
  Json results = Json::array();
  Json remarks = Json::array();
  for (const Verified& verified : ledgers) {
    for (std::size_t index = 0; index < verified.results.size(); ++index) {
      if (verified.results[index].asked) results.push_back(result_json(verified, index));
    }
    for (const Remark& remark : verified.ledger.remarks) {
      remarks.push_back({{"ledger", verified.ledger.name}, {"source", remark.source}, {"note", remark.note}});
    }
  }
  return {{"results", std::move(results)}, {"remarks", std::move(remarks)}};
}

}  // namespace regret::ledger
