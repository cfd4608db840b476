#include "regretcheck/coq/check/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <span>
#include <thread>

#include "regretcheck/coq/check/session.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/parallel.hpp"

namespace regret::coq {
namespace {

using enum Checked::Status;

struct Queue {
  std::vector<std::size_t> jobs;
  std::atomic<std::size_t> next{0};
};

/// A job whose proof Coq has read to the end, and whose axioms are yet to be traced.
struct Pending {
  std::size_t job;
  std::string theorem;
};

class Batch {
 public:
  Batch(const std::vector<Job>& jobs, long seconds, const Progress& progress, const Report& report)
      : jobs_(jobs), results_(jobs.size()), seconds_(seconds), progress_(progress), report_(report) {}

  /// Several threads may drain one queue.
  void drain(Queue& queue) {
    std::vector<std::size_t> again;
    while (!again.empty() || queue.next < queue.jobs.size()) again = run_session(again, queue);
  }

  const std::vector<Checked>& results() const { return results_; }

 private:
  void settle(std::size_t job, Checked result) {
    results_[job] = std::move(result);
    if (report_) report_(job, results_[job]);
  }

  /// Checks `first`, then more of the queue. Returns the jobs to check again: if Coq is lost on one, those it took
  /// along.
  std::vector<std::size_t> run_session(std::vector<std::size_t> first, Queue& queue) {
    // Coq forgets nothing, and two megabytes of proofs take it over a gigabyte.
    constexpr std::size_t kMostBytes = 2'500'000;
    Session session;
    std::vector<Pending> pending;
    for (std::size_t bytes = 0; bytes < kMostBytes;) {
      const std::optional<std::size_t> job = take(first, queue);
      if (!job) break;
      bytes += jobs_[*job].script.body.size();
      try {
        const Session::Outcome outcome = session.check(jobs_[*job].script, seconds_);
        if (outcome.theorem.empty()) settle(*job, {Rejected, "Coq rejected it: " + outcome.error});
        if (!outcome.theorem.empty()) pending.push_back({*job, outcome.theorem});
      } catch (const Undecided& error) {
        settle(*job, {Unfinished, error.what()});
        for (const Pending& lost : pending) first.push_back(lost.job);
        return first;
      }
    }
    if (!pending.empty()) audit(session, pending);
    return first;
  }

  std::optional<std::size_t> take(std::vector<std::size_t>& first, Queue& queue) {
    if (!first.empty()) {
      const std::size_t job = first.back();
      first.pop_back();
      return job;
    }
    const std::size_t place = queue.next++;
    if (place >= queue.jobs.size()) return std::nullopt;
    if (progress_) progress_(static_cast<double>(started_++) / static_cast<double>(jobs_.size()));
    return queue.jobs[place];
  }

  /// Traces all the axioms at once, and halves the list only to find who uses a foreign one.
  void audit(Session& session, std::span<const Pending> pending) {
    Checked result;
    try {
      std::set<std::string> modules;
      for (const Pending& each : pending)
        modules.insert(jobs_[each.job].modules.begin(), jobs_[each.job].modules.end());
      std::vector<std::string> names = session.contents({modules.begin(), modules.end()});
      for (const Pending& each : pending) names.push_back(each.theorem);
      const Axioms axioms = session.axioms_of(names);
      result = {Accepted, "", axioms.standard};
      if (!axioms.foreign.empty()) {
        result = {Rejected, fmt::format("it has an Admitted lemma, or an axiom beyond Coq's standard library: {}",
                                        fmt::join(axioms.foreign, ", "))};
      }
    } catch (const Undecided& error) {
      result = {Unfinished, error.what()};
    }
    if (result.status == Rejected && pending.size() > 1) {
      audit(session, pending.first(pending.size() / 2));
      audit(session, pending.subspan(pending.size() / 2));
    } else {
      for (const Pending& each : pending) settle(each.job, result);
    }
  }

  const std::vector<Job>& jobs_;
  std::vector<Checked> results_;
  long seconds_;
  const Progress& progress_;
  const Report& report_;
  std::atomic<std::size_t> started_{0};
};

}  // namespace

std::vector<Checked> check(const std::vector<Job>& jobs, long seconds_each, unsigned threads, const Progress& progress,
                           const Report& report) {
  // A run of Coq takes most of a gigabyte, and its start is worth paying only for several jobs.
  constexpr std::size_t kMostRuns = 8, kLeastJobsPerRun = 4;
  std::map<std::string, Queue> families;
  for (std::size_t job = 0; job < jobs.size(); ++job) families[jobs[job].family].jobs.push_back(job);
  const std::size_t cores =
      threads != 0 ? threads : std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, kMostRuns);
  std::vector<Queue*> runs;  // the nameless family last, to fill the cores as they come free
  for (auto family = families.rbegin(); family != families.rend(); ++family) {
    // The longest go first, so that the cores finish together.
    std::ranges::stable_sort(family->second.jobs, std::greater(),
                             [&](std::size_t job) { return jobs[job].script.body.size(); });
    const std::size_t count = family->first.empty() ? family->second.jobs.size() / kLeastJobsPerRun : 1;
    runs.insert(runs.end(), std::clamp<std::size_t>(count, 1, cores), &family->second);
  }
  Batch batch(jobs, seconds_each, progress, report);
  parallel_for(runs.size(), cores, [&](std::size_t run) { batch.drain(*runs[run]); });
  return batch.results();
}

}  // namespace regret::coq
