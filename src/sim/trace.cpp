// Written directly, since building a `Json` for each round takes ten times as long.
#include "regretcheck/sim/trace.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace regret {
namespace {

void append_value(std::string& text, std::int64_t value) { text += fmt::format_int(value).c_str(); }
void append_value(std::string& text, bool value) { text += value ? "true" : "false"; }

void append_value(std::string& text, double value) {
  std::array<char, 32> digits{};
  char* end = fmt::format_to(digits.data(), FMT_COMPILE("{}"), value);
  text.append(digits.data(), end);
  // So that a reader gives every line of a column the same type.
  if (value == std::trunc(value) && std::find(digits.data(), end, 'e') == end) text += ".0";
}

void append_value(std::string& text, std::span<const int> values) {
  text += '[';
  for (const int& value : values) {
    if (&value != values.data()) text += ',';
    append_value(text, std::int64_t{value});
  }
  text += ']';
}

}  // namespace

void append_json(std::string& text, TraceLine line) {
  char before = '{';
  const auto append_key = [&](const char* name) { (((text += before) += '"') += name) += "\":"; };
  bool grouped = false;
  for (const TraceField& field : line) {
    if (field.group != nullptr && !grouped) {
      append_key(field.group);
      before = '{';
      grouped = true;
    }
    append_key(field.name);
    std::visit([&](auto value) { append_value(text, value); }, field.value);
    before = ',';
  }
  text += grouped ? "}}\n" : "}\n";
}

}  // namespace regret
