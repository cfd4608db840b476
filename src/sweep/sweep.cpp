// Plays the points that are left. Among ranks, rank 0 hands the next point, longest first, to whichever rank is free,
// itself included, and is the only one to write.
#include "regretcheck/sweep/sweep.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <numeric>
#include <thread>

#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/parallel.hpp"
#include "regretcheck/sweep/journal.hpp"
#include "regretcheck/sweep/simulate.hpp"

namespace regret {
namespace {

/// The points, the file and the progress, behind one lock.
class Tally {
 public:
  Tally(const Sweep& sweep, std::vector<SweepPoint>& points, const Progress& progress)
      : points_(points), progress_(progress), shares_(points.size()) {
    if (!sweep.out.empty()) journal_.emplace(sweep, points);
    for (std::size_t index = 0; index < points.size(); ++index) {
      if (points[index].result.is_null()) pending_.push_back(index);
    }
  }

  const std::vector<std::size_t>& pending() const { return pending_; }
  const Simulation& request(std::size_t index) const { return points_[index].request; }

  /// Gives up if another point has failed.
  void play(std::size_t index, unsigned threads) {
    Simulation limited = request(index);
    limited.threads = threads;
    try {
      record(index, to_json(simulate(limited, [&](double share) {
               if (stopped_) throw Stopped();
               report(index, share);
             })));
    } catch (const Stopped&) {
      return;
    } catch (...) {
      stop();
      throw;
    }
  }

  void record(std::size_t index, const Json& result) {
    report(index, 1);
    const std::lock_guard lock(mutex_);
    points_[index].result = result;
    if (journal_) journal_->append(index);
  }

  void stop() { stopped_ = true; }
  void finish() const {
    if (journal_) journal_->finish();
  }

 private:
  struct Stopped {};

  void report(std::size_t index, double share) {
    if (!progress_) return;
    const std::lock_guard lock(mutex_);
    done_ += share - std::exchange(shares_[index], share);
    progress_(done_ / pending_.size());
  }

  std::vector<SweepPoint>& points_;
  const Progress& progress_;
  std::optional<Journal> journal_;
  std::vector<std::size_t> pending_;
  std::vector<double> shares_;
  double done_ = 0;
  std::atomic<bool> stopped_{false};
  std::mutex mutex_;
};

void rest() {
  checkpoint();
  std::this_thread::sleep_for(std::chrono::milliseconds(2));  // MPI's own waiting would keep a core busy
}

/// Sends [index, result], or null at first, and gets the next index, or null at the end.
void work_for_rank_zero(Ranks& ranks, const std::vector<SweepPoint>& points, unsigned threads) {
  for (Json answer;;) {
    ranks.send(0, answer.dump());
    std::optional<Ranks::Message> order;
    while (!(order = ranks.poll())) rest();
    const Json index = Json::parse(order->text);
    if (index.is_null()) return;
    Simulation request = points.at(index).request;
    request.threads = threads;
    answer = Json::array({index, to_json(simulate(request))});
  }
}

void lead_ranks(Ranks& ranks, Tally& tally, unsigned threads) {
  std::vector<std::size_t> queue = tally.pending();
  std::reverse(queue.begin(), queue.end());  // of equal lengths, later values tend to be the larger
  std::ranges::stable_sort(queue, std::greater(), [&](std::size_t index) {
    return static_cast<double>(tally.request(index).horizon) * tally.request(index).runs;
  });
  std::size_t next = 0;
  std::future<void> own;
  try {
    for (int working = ranks.count() - 1; working > 0 || own.valid() || next < queue.size();) {
      if (own.valid() && own.wait_for(std::chrono::seconds(0)) == std::future_status::ready) own.get();
      if (!own.valid() && next < queue.size())
        own = std::async(std::launch::async, &Tally::play, &tally, queue[next++], threads);
      const std::optional<Ranks::Message> message = ranks.poll();
      if (!message) {
        rest();
        continue;
      }
      if (const Json answer = Json::parse(message->text); !answer.is_null()) tally.record(answer[0], answer[1]);
      if (next == queue.size()) --working;
      ranks.send(message->sender, (next < queue.size() ? Json(queue[next++]) : Json()).dump());
    }
  } catch (...) {
    tally.stop();
    throw;
  }
}

}  // namespace

SweepResult run_sweep(const Sweep& sweep, const Progress& progress, Ranks* ranks) {
  std::vector<SweepPoint> points = plan_sweep(sweep);
  const unsigned by_default = ranks != nullptr ? 1 : std::max(1U, std::thread::hardware_concurrency());
  const unsigned threads = sweep.base.threads > 0 ? sweep.base.threads : by_default;
  if (ranks != nullptr && ranks->own() > 0) {
    work_for_rank_zero(*ranks, points, threads);
    return {};
  }
  Tally tally(sweep, points, progress);
  if (ranks != nullptr) {
    lead_ranks(*ranks, tally, threads);
  } else {  // threads go to a point's runs first, and those left over to further points
    const auto each = static_cast<unsigned>(std::min<std::int64_t>(threads, sweep.base.runs));
    parallel_for(tally.pending().size(), threads / each, [&](std::size_t i) { tally.play(tally.pending()[i], each); });
  }
  tally.finish();
  SweepResult result = fit_sweep(sweep, points);
  result.resumed = points.size() - tally.pending().size();
  return result;
}

}  // namespace regret
