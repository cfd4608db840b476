#pragma once

#include <functional>

namespace regret {

/// Told the fraction done, from 0 to 1, by long work. It may be called from any thread, and may be empty.
using Progress = std::function<void(double)>;

}  // namespace regret
