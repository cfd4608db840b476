// The record of a run, a line a round.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>

namespace regret {

/// Its names are plain words, and last as long as the program.
struct TraceField {
  const char* name;
  std::variant<std::int64_t, double, bool, std::span<const int>> value;
  const char* group = nullptr;  ///< the inner object that it belongs to; those of one group come last
};

/// Every line of a run has the same fields, of the same types and lengths, and at least one.
using TraceLine = std::span<const TraceField>;
using Tracer = std::function<void(TraceLine)>;

/// Appends one JSON object and a line break.
void append_json(std::string& text, TraceLine line);

}  // namespace regret
