#include "regretcheck/support/deadline.hpp"

#include <algorithm>
#include <atomic>

namespace regret {
namespace {

using Clock = std::chrono::steady_clock;

thread_local Clock::time_point current_deadline = Clock::time_point::max();
std::atomic<bool> interrupt_requested{false};

}  // namespace

Deadline::Deadline(double seconds) : outer_(current_deadline) {
  constexpr double kCentury = 3e9;  // the clock's count overflows at three
  const std::chrono::duration<double> allowed(std::min(seconds, kCentury));
  current_deadline = std::min(outer_, Clock::now() + std::chrono::duration_cast<Clock::duration>(allowed));
}

Deadline::~Deadline() { current_deadline = outer_; }

void checkpoint() {
  if (interrupt_requested.load(std::memory_order_relaxed)) throw Interrupted();
  if (current_deadline != Clock::time_point::max() && Clock::now() > current_deadline) throw TimedOut();
}

void set_interrupted(bool interrupted) noexcept { interrupt_requested.store(interrupted); }

}  // namespace regret
