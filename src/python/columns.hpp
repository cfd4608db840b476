// A trace as one array a field, which NumPy takes over without copying.
#pragma once

#include <vector>

#include "regretcheck/python/bindings.hpp"
#include "regretcheck/sim/trace.hpp"

namespace regret::python {

class Columns {
 public:
  explicit Columns(std::int64_t rows) : rows_(rows) {}

  /// Takes the GIL only for the first line. Throws `TooLarge` then, if the rows would not fit in memory.
  void add(TraceLine line);
  /// By name. A field with the name of an earlier one is left out.
  const py::dict& arrays() const { return arrays_; }

 private:
  void allocate(TraceLine line);

  std::int64_t rows_;
  py::dict arrays_;
  std::vector<char*> next_;  ///< by field: where its next entry goes, or null
};

}  // namespace regret::python
