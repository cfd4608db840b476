#include "regretcheck/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace regret {

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next{0};
  std::mutex mutex;
  std::size_t failed = count;
  std::exception_ptr failure;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        job(index);
      } catch (...) {
        const std::lock_guard lock(mutex);
        next = count;
        if (index < failed) failure = std::current_exception();
        failed = std::min(failed, index);
      }
    }
  };
  {
    const unsigned cores = std::thread::hardware_concurrency();
    const unsigned useful = std::max(8U, 2 * cores);  // more would only take memory
    const std::size_t wanted = std::min<std::size_t>(count, threads == 0 ? cores : std::min(threads, useful));
    std::vector<std::jthread> others;
    while (others.size() + 1 < wanted) others.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace regret
