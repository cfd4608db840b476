#include "regretcheck/sim/runs.hpp"

#include <fmt/format.h>

#include <atomic>

#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/file_writer.hpp"
#include "regretcheck/support/parallel.hpp"

namespace regret {

bool too_long_to_play(const Simulation& request) {
  return static_cast<double>(request.horizon) * request.runs > kMaxPlayedRounds;
}

void check_playable(const Simulation& request) {
  if (!too_long_to_play(request)) return;
  throw TooLarge(fmt::format("--horizon times --runs must be at most {:.0e} when every round is drawn, but is {:.3g}",
                             kMaxPlayedRounds, static_cast<double>(request.horizon) * request.runs));
}

Run::Run(const Simulation& request, std::int64_t index, FileWriter* trace, std::function<void(double)> report)
    : index_(index),
      horizon_(request.horizon),
      random_(request.seed, index),
      trace_(trace),
      report_(std::move(report)) {}

void Run::trace(const Json& line) {
  if (tracing()) trace_->write(line.dump() + '\n');
}

void Run::advance(std::int64_t rounds) {
  checkpoint();
  report_(rounds);
}

Estimate mean_over_runs(const Simulation& request, const Progress& progress, const std::function<double(Run&)>& play) {
  struct Abandoned {};

  check_limits(request);
  std::optional<FileWriter> trace;
  if (!request.trace.empty()) trace.emplace(request.trace);
  std::atomic<double> done{0};
  std::atomic<bool> failed{false};
  const auto report = [&](double rounds) {
    if (failed) throw Abandoned();
    if (progress) progress((done += rounds) / request.horizon / request.runs);
  };
  std::vector<double> values(request.runs);
  parallel_for(values.size(), request.threads, [&](std::size_t index) {
    try {
      checkpoint();
      Run run(request, index, index == 0 && trace ? &*trace : nullptr, report);
      values[index] = play(run);
    } catch (const Abandoned&) {
      return;  // the run that failed reports why
    } catch (...) {
      failed = true;
      throw;
    }
  });
  if (trace) trace->commit();
  Moments moments;
  for (const double value : values) moments.add(value);
  return moments.estimate();
}

}  // namespace regret
