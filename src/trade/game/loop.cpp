#include "regretcheck/trade/game/loop.hpp"

#include <fmt/format.h>

#include "regretcheck/support/error.hpp"

namespace regret::trade {

void Chooser::refuse(std::size_t choice) const {
  throw InputError(fmt::format("an adversary must choose an instance below {}, but chose {}", markets_.size(), choice));
}

}  // namespace regret::trade
