#pragma once

#include <nlohmann/json_fwd.hpp>

namespace regret {

/// Keys keep the order in which they were added. Include <nlohmann/json.hpp> to use one.
using Json = nlohmann::ordered_json;

}  // namespace regret
