#include <atomic>
#include <map>

#include "regretcheck/report/figures/papers.hpp"
#include "regretcheck/support/parallel.hpp"

namespace regret::report {

const Claim& claim_of(const ledger::Verified& paper, const std::string& id) {
  return paper.ledger.entries[paper.ledger.find(id).value()].states.value().claim;
}

std::vector<Figure> figures(const std::vector<ledger::Verified>& ledgers, const Progress& progress) {
  std::map<std::string, std::vector<Drawing>> drawings{{"trade", trade_drawings()},
                                                       {"combinatorial", combinatorial_drawings()}};
  std::vector<std::pair<Drawing, const ledger::Verified*>> jobs;
  for (const ledger::Verified& verified : ledgers) {
    if (!verified.ledger.builtin) continue;
    for (const Drawing drawing : std::exchange(drawings[verified.ledger.name], {}))
      jobs.emplace_back(drawing, &verified);
  }
  std::vector<Figure> drawn(jobs.size());
  std::atomic<std::size_t> done{0};
  parallel_for(jobs.size(), 0, [&](std::size_t job) {
    drawn[job] = jobs[job].first(*jobs[job].second);
    if (progress) progress(static_cast<double>(++done) / static_cast<double>(jobs.size()));
  });
  return drawn;
}

}  // namespace regret::report
