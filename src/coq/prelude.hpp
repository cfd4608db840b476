// The Coq library behind generated files, in prelude/. Its files are read in the order of their names, and cut into
// parts at blank lines. A file gets only the parts that it needs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace regret::coq {

/// The imports, then the parts that define the names in `text` and in those parts, in order.
std::vector<std::string> prelude_for(std::string_view text);

/// Whether the prelude defines this name.
bool is_in_prelude(const std::string& name);

}  // namespace regret::coq
