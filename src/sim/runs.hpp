// The loop that every simulation shares: independent runs spread over threads, with progress, interrupts and a trace.
#pragma once

#include <algorithm>

#include "regretcheck/sim/random.hpp"
#include "regretcheck/sim/simulation.hpp"

namespace regret {

/// The most rounds, over all runs, that are played one by one. That is more than a day's work for a core.
inline constexpr double kMaxPlayedRounds = 1e14;

bool too_long_to_play(const Simulation& request);
/// Throws `TooLarge` if it is.
void check_playable(const Simulation& request);

/// One play of the game.
class Run {
 public:
  Run(const Simulation& request, std::int64_t index, const Tracer* tracer, std::function<void(double)> report);

  std::int64_t index() const { return index_; }
  std::int64_t horizon() const { return horizon_; }
  /// Depends on the seed and the index alone.
  Random& random() { return random_; }

  /// Only the first run is traced.
  bool tracing() const { return tracer_ != nullptr; }
  /// Records one line, if `tracing`.
  void trace(TraceLine line) const {
    if (tracing()) (*tracer_)(line);
  }
  void trace(std::initializer_list<TraceField> line) const { trace(TraceLine(line)); }

  /// Reports that `rounds` more rounds are done, and calls `checkpoint`. Call it about once a millisecond.
  void advance(std::int64_t rounds);

  /// Calls `play(first, count)` on consecutive stretches of at most `length` rounds, numbered from 0, until the
  /// horizon, and `advance` after each.
  template <class Play>
  void in_stretches(std::int64_t length, Play&& play) {
    for (std::int64_t first = 0; first < horizon_; first += length) {
      const std::int64_t count = std::min(length, horizon_ - first);
      play(first, count);
      advance(count);
    }
  }

 private:
  std::int64_t index_;
  std::int64_t horizon_;
  Random random_;
  const Tracer* tracer_;
  std::function<void(double)> report_;
};

/// The mean of `play` over the request's runs, the same to the last bit on any number of threads. `play` is called from
/// several threads at once. The trace replaces its file only once every run has ended well.
Estimate mean_over_runs(const Simulation& request, const Progress& progress, const std::function<double(Run&)>& play);

}  // namespace regret
