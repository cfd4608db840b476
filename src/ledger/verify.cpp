#include "regretcheck/ledger/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "regretcheck/ledger/argue.hpp"
#include "regretcheck/ledger/certify/record.hpp"
#include "regretcheck/ledger/certify/written.hpp"
#include "regretcheck/ledger/checks.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/parallel.hpp"
#include "regretcheck/support/suggest.hpp"

namespace regret::ledger {
namespace {

Result decide_statement(const Ledger& ledger, const Entry& entry, double timeout_seconds) {
  // The papers' own statements are always worked out afresh.
  if (!ledger.builtin && is_formal(ledger, entry, Verdict::Proved))
    return {.verdict = Verdict::Proved, .evidence = Evidence::Formal};
  Decision decision = prove(entry.states->claim, timeout_seconds, ledger.lemmas_for(entry));
  if (decision.verdict == regret::Verdict::Undecided) {
    for (const Verdict certified : {Verdict::Proved, Verdict::Refuted}) {
      if (is_formal(ledger, entry, certified))
        return {.verdict = certified,
                .evidence = Evidence::Formal,
                .reason = "by its certificate; the search did not finish this time"};
    }
    throw Undecided(decision.reason);
  }
  const Verdict verdict = decision.verdict == regret::Verdict::Proved ? Verdict::Proved : Verdict::Refuted;
  return {.verdict = verdict,
          .evidence = is_formal(ledger, entry, verdict) ? Evidence::Formal : Evidence::Exact,
          .witness = std::move(decision.witness),
          .reason = std::move(decision.reason)};
}

Result look_up_theorem(const Ledger& ledger, const Entry& entry) {
  const std::string what = describe(*entry.coq);
  if (!is_formal(ledger, entry, Verdict::Proved))
    throw Undecided(what + "; `certify` has not accepted its present text");
  return {.verdict = Verdict::Proved, .evidence = Evidence::Formal, .reason = what};
}

Result run_check(const BoundCheck& bound, bool thorough) {
  if (bound.check.slow && !thorough) return {.verdict = Verdict::Skipped, .reason = "slow: runs with --thorough"};
  CheckOutcome outcome = bound.check.run(bound.settings);
  const bool sampled = bound.check.evidence == Check::Evidence::Sampled;
  if (sampled) outcome.detail += fmt::format(" (error probability {:.2g})", outcome.error_probability);
  const Verdict failed = sampled ? Verdict::Contradicted : Verdict::Refuted;
  return {.verdict = outcome.passed ? Verdict::Supported : failed,
          .evidence = sampled ? Evidence::Sampled : Evidence::Finite,
          .failing_case = std::move(outcome.witness),
          .reason = std::move(outcome.detail)};
}

Result decide(const Ledger& ledger, const Entry& entry, const Options& options) {
  try {
    if (entry.obstacle) throw Undecided(*entry.obstacle);
    if (entry.states) return decide_statement(ledger, entry, options.timeout_seconds);
    if (entry.coq) return look_up_theorem(ledger, entry);
    if (entry.check) return run_check(*entry.check, options.thorough);
    return {.verdict = Verdict::Assumed, .evidence = Evidence::Cited};
  } catch (const Undecided& error) {
    return {.verdict = Verdict::Undecided, .reason = error.what()};
  } catch (const InputError& error) {
    return {.verdict = Verdict::Undefined, .reason = error.what()};
  }
}

bool is_asked(const Entry& entry, const Options& options) {
  return options.only.empty() || std::ranges::find(options.only, entry.id) != options.only.end();
}

/// The entries asked for, with their steps and corrections and so on, each after those.
std::vector<std::size_t> wanted_entries(const Ledger& ledger, const Options& options) {
  std::vector<std::size_t> order = ledger.steps_first();
  std::vector<bool> wanted(order.size(), false);
  for (auto index = order.rbegin(); index != order.rend(); ++index) {
    const Entry& entry = ledger.entries[*index];
    if (!wanted[*index] && !is_asked(entry, options)) continue;
    wanted[*index] = true;
    for (const std::size_t step : entry.needs) wanted[step] = true;
    if (entry.correction) wanted[*entry.correction] = true;
  }
  std::erase_if(order, [&](std::size_t index) { return !wanted[index]; });
  return order;
}

}  // namespace

void require_ids(const std::vector<Ledger>& ledgers, const std::vector<std::string>& wanted) {
  std::vector<std::string> ids;
  for (const Ledger& ledger : ledgers) {
    for (const Entry& entry : ledger.entries) ids.push_back(entry.id);
  }
  for (const std::string& id : wanted) {
    if (std::ranges::find(ids, id) != ids.end()) continue;
    throw InputError(fmt::format("--only must name a claim, but none has the id '{}'{}", id, suggestion(id, ids)));
  }
}

std::vector<Verified> verify(std::vector<Ledger> ledgers, const Options& options) {
  require_ids(ledgers, options.only);
  std::vector<Verified> all;
  std::vector<std::vector<std::size_t>> orders;
  std::vector<std::pair<std::size_t, std::size_t>> jobs;
  for (Ledger& ledger : ledgers) {
    orders.push_back(wanted_entries(ledger, options));
    for (const std::size_t index : orders.back()) {
      if (!ledger.entries[index].is_argued()) jobs.emplace_back(all.size(), index);
    }
    std::vector<Result> results(ledger.entries.size());
    all.push_back({std::move(ledger), std::move(results)});
  }

  std::atomic<std::size_t> done{0};
  parallel_for(jobs.size(), options.threads, [&](std::size_t job) {
    const auto [which, index] = jobs[job];
    all[which].results[index] = decide(all[which].ledger, all[which].ledger.entries[index], options);
    const double fraction = static_cast<double>(++done) / static_cast<double>(jobs.size());
    if (options.progress) options.progress(fraction);
  });

  for (std::size_t which = 0; which < all.size(); ++which) {
    Verified& verified = all[which];
    argue(verified, orders[which]);
    for (const std::size_t index : orders[which]) {
      verified.results[index].asked = is_asked(verified.ledger.entries[index], options);
    }
  }
  return all;
}

}  // namespace regret::ledger
