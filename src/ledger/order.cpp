#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "regretcheck/ledger/ledger.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::ledger {
namespace {

/// An entry on the path of the search, and how many of its links have been followed.
struct Visit {
  std::size_t index = 0, followed = 0;
};

std::optional<std::size_t> link(const Entry& entry, std::size_t number) {
  if (number < entry.needs.size()) return entry.needs[number];
  return number == entry.needs.size() ? entry.correction : std::nullopt;
}

InputError cycle_error(const Ledger& ledger, const std::vector<Visit>& path, std::size_t start) {
  std::vector<std::string> ids;
  for (auto visit = std::ranges::find(path, start, &Visit::index); visit != path.end(); ++visit) {
    ids.push_back(ledger.entries[visit->index].id);
  }
  constexpr std::size_t kShown = 10;
  if (ids.size() > kShown) {
    ids.resize(kShown);
    ids.emplace_back("...");
  }
  return InputError(fmt::format("{}: 'needs' and 'correction' must not form a cycle, but do: {} -> {}",
                                ledger.entries[start].place, fmt::join(ids, " -> "), ids.front()));
}

}  // namespace

std::optional<std::size_t> Ledger::find(const std::string& id) const {
  const auto found = std::ranges::find(entries, id, &Entry::id);
  if (found == entries.end()) return std::nullopt;
  return found - entries.begin();
}

// Depth first, on a stack of its own, since a chain of needs may be as long as the ledger.
std::vector<Claim> Ledger::lemmas_for(const Entry& entry) const {
  constexpr std::size_t kMostLemmas = 32;
  std::vector<Claim> lemmas;
  std::vector<std::size_t> steps = entry.needs;
  for (std::size_t i = 0; i < steps.size() && lemmas.size() < kMostLemmas; ++i) {
    const Entry& step = entries[steps[i]];
    if (!step.states || std::ranges::count(lemmas, step.states->claim) > 0) continue;
    lemmas.push_back(step.states->claim);
    steps.insert(steps.end(), step.needs.begin(), step.needs.end());
  }
  return lemmas;
}

std::vector<std::size_t> Ledger::steps_first() const {
  enum class State { New, OnPath, Done };
  std::vector<State> states(entries.size(), State::New);
  std::vector<std::size_t> order;
  std::vector<Visit> path;
  const auto enter = [&](std::size_t index) {
    if (states[index] == State::OnPath) throw cycle_error(*this, path, index);
    if (states[index] == State::Done) return;
    states[index] = State::OnPath;
    path.push_back({index, 0});
  };
  for (std::size_t root = 0; root < entries.size(); ++root) {
    enter(root);
    while (!path.empty()) {
      const std::size_t index = path.back().index;
      if (const auto next = link(entries[index], path.back().followed++)) {
        enter(*next);
      } else {
        states[index] = State::Done;
        order.push_back(index);
        path.pop_back();
      }
    }
  }
  return order;
}

}  // namespace regret::ledger
