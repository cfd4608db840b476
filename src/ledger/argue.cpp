// `needs` proves nothing. It shows what a broken step touches, and which step is the weakest.
#include "regretcheck/ledger/argue.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace regret::ledger {
namespace {

/// What an entry is worth as a step, once everything wrong has given way to its correction.
struct Mended {
  bool stands = false;
  std::optional<std::size_t> weakest;
  std::optional<std::size_t> open;  ///< a step under it that has no answer
};

void note_broken(Result& result, std::size_t index) {
  if (result.broken.size() < kMaxBrokenListed && std::ranges::find(result.broken, index) == result.broken.end()) {
    result.broken.push_back(index);
  }
}

std::optional<std::size_t> first_open(const Entry& entry, const std::vector<Mended>& mended) {
  const auto step =
      std::ranges::find_if(entry.needs, [&](std::size_t index) { return mended[index].open.has_value(); });
  return step == entry.needs.end() ? std::nullopt : mended[*step].open;
}

Result argued_result(const Verified& verified, const Entry& entry, const std::vector<Mended>& mended) {
  const std::vector<Result>& results = verified.results;
  const auto waits_for = [&](std::size_t step) {
    return fmt::format("its step {} is {}", verified.ledger.entries[step].id, to_string(results[step].verdict));
  };
  Result result{.verdict = Verdict::StepsHold, .evidence = Evidence::Argued};
  for (const std::size_t step : entry.needs) {
    if (is_wrong(results[step].verdict)) note_broken(result, step);
    for (const std::size_t index : results[step].broken) note_broken(result, index);
    const std::optional<std::size_t> weak = mended[step].weakest;
    if (weak && (!result.weakest || results[*weak].evidence > results[*result.weakest].evidence)) result.weakest = weak;
  }
  if (!result.broken.empty()) {
    result.verdict = Verdict::StepBroken;
    result.restored = std::ranges::all_of(entry.needs, [&](std::size_t step) { return mended[step].stands; });
    if (const auto open = first_open(entry, mended)) {
      result.weakest.reset();
      result.reason = waits_for(*open);
    }
    return result;
  }
  for (const std::size_t step : entry.needs) {
    const Verdict verdict = results[step].verdict;
    if (stands(verdict) || result.verdict == Verdict::Undecided) continue;
    result = {.verdict = verdict == Verdict::Skipped ? Verdict::Skipped : Verdict::Undecided,
              .reason = waits_for(step)};
  }
  return result;
}

}  // namespace

void argue(Verified& verified, const std::vector<std::size_t>& order) {
  std::vector<Mended> mended(verified.results.size());
  for (const std::size_t index : order) {
    const Entry& entry = verified.ledger.entries[index];
    Result& result = verified.results[index];
    if (entry.is_argued()) result = argued_result(verified, entry, mended);
    if (falls(result.verdict) && entry.correction) {
      mended[index] = mended[*entry.correction];
      result.restored = mended[index].stands;
    } else if (entry.is_argued()) {
      mended[index] = {stands(result.verdict) || result.restored, result.weakest, first_open(entry, mended)};
    } else if (stands(result.verdict)) {
      mended[index] = {true, index};
    } else if (!falls(result.verdict)) {
      mended[index].open = index;
    }
  }
}

}  // namespace regret::ledger
