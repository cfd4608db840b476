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

Run::Run(const Simulation& request, std::int64_t index, const Tracer* tracer, std::function<void(double)> report)
    : index_(index),
      horizon_(request.horizon),
      random_(request.seed, index),
      tracer_(tracer),
      report_(std::move(report)) {}

void Run::advance(std::int64_t rounds) {
  checkpoint();
  report_(rounds);
}

Estimate mean_over_runs(const Simulation& request, const Progress& progress, const std::function<double(Run&)>& play) {
  struct Abandoned {};

  check_limits(request);
  std::optional<FileWriter> file;
  Tracer tracer = request.tracer;
  if (!request.trace.empty()) {
    tracer = [&writer = file.emplace(request.trace), text = std::string()](TraceLine line) mutable {
      text.clear();
      append_json(text, line);
      writer.write(text);
    };
  }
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
      Run run(request, index, index == 0 && tracer ? &tracer : nullptr, report);
      values[index] = play(run);
    } catch (const Abandoned&) {
      return;  // the run that failed reports why
    } catch (...) {
      failed = true;
      throw;
    }
  });
  if (file) file->commit();
  Moments moments;
  for (const double value : values) moments.add(value);
  return moments.estimate();
}

}  // namespace regret
