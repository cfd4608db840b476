#pragma once

#include <cstddef>
#include <functional>

namespace regret {

/// Runs `job(0)`, ..., `job(count - 1)` on up to `threads` threads (0: one a core), handing each the next free index.
/// After a job throws no more are started, and the exception of the lowest index is rethrown.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job);

}  // namespace regret
