#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace regret {

/// "; did you mean 'density'?" if `word` is a slip or two from one of `known`, and otherwise "".
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

}  // namespace regret
