#pragma once

#include <algorithm>
#include <string_view>

namespace regret {

/// Whether a byte of UTF-8 belongs to the character before it.
inline bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

inline long count_characters(std::string_view text) {
  return std::ssize(text) - std::ranges::count_if(text, is_continuation);
}

}  // namespace regret
