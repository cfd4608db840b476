// Cooperative stopping: every long loop calls `checkpoint`, which throws when time is up or the user has interrupted.
#pragma once

#include <chrono>
#include <exception>

namespace regret {

struct TimedOut : std::exception {
  const char* what() const noexcept override { return "out of time"; }
};

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

/// While it lives, `checkpoint` on this thread throws `TimedOut` after `seconds`. An inner one never extends an outer.
class Deadline {
 public:
  explicit Deadline(double seconds);
  ~Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

 private:
  std::chrono::steady_clock::time_point outer_;
};

/// Costs one reading of the clock under a deadline, and one atomic load otherwise.
void checkpoint();

/// Makes `checkpoint` throw `Interrupted` on every thread, or stops it doing so. Safe in a signal handler.
void set_interrupted(bool interrupted) noexcept;

}  // namespace regret
