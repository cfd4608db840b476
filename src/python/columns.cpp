#include "regretcheck/python/columns.hpp"

#include <fmt/format.h>

#include <cstring>

#include "regretcheck/support/error.hpp"

namespace regret::python {
namespace {

constexpr double kMaxTraceEntries = 1e9;

char* copy_entry(char* to, auto value) {
  return static_cast<char*>(std::memcpy(to, &value, sizeof(value))) + sizeof(value);
}
char* copy_entry(char* to, std::span<const int> values) {
  for (const std::int64_t value : values) to = copy_entry(to, value);
  return to;
}

}  // namespace

void Columns::add(TraceLine line) {
  if (next_.empty()) allocate(line);
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (next_[i] != nullptr)
      next_[i] = std::visit([&](auto value) { return copy_entry(next_[i], value); }, line[i].value);
  }
}

void Columns::allocate(TraceLine line) {
  const py::gil_scoped_acquire gil;
  const py::object empty = py::module_::import("numpy").attr("empty");  // only traces need it
  double entries = 0;
  for (const auto& [name, value, group] : line) {
    next_.push_back(nullptr);
    if (arrays_.contains(name)) continue;
    const auto* row = std::get_if<std::span<const int>>(&value);
    entries += static_cast<double>(rows_) * (row != nullptr ? row->size() : 1);
    if (entries > kMaxTraceEntries) {
      throw TooLarge(
          fmt::format("--trace: may have {:.0e} entries in all, but --horizon is {}", kMaxTraceEntries, rows_));
    }
    const char* type = std::holds_alternative<double>(value) ? "float64"
                       : std::holds_alternative<bool>(value) ? "bool"
                                                             : "int64";
    const py::buffer array = empty(row != nullptr ? py::make_tuple(rows_, row->size()) : py::make_tuple(rows_), type);
    next_.back() = static_cast<char*>(array.request(true).ptr);
    arrays_[name] = array;
  }
}

}  // namespace regret::python
