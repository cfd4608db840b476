// Text to tokens. What people paste from a paper (≤, −, ·, **) arrives in its plain spelling.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/expr/scope.hpp"

namespace regret {

struct Token {
  enum class Type { Number, Name, Sign, End };

  Type type;
  std::string text;
  std::size_t offset;  ///< in bytes
};

inline constexpr std::size_t kMaxTextBytes = std::size_t{4} << 20;

/// Ends with one `End` token.
std::vector<Token> tokenize(const Source& source);

/// The message with the place of a byte of the source before it, and that line with a caret under it.
std::string point_at(const Source& source, std::size_t offset, const std::string& message);

}  // namespace regret
