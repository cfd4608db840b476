// What the files of the compiled module share. It takes text and gives JSON text; regretcheck/ adds Python's types.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <nlohmann/json.hpp>

#include "regretcheck/support/json.hpp"

namespace regret::python {

namespace py = pybind11;

/// While one lives, Ctrl-C makes the library's `checkpoint` throw, and still reaches Python. Needs the GIL.
class Interruptible {
 public:
  Interruptible();
  ~Interruptible();
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
};

/// For a call that may take long: Ctrl-C ends it, and other threads run meanwhile.
using Long = py::call_guard<Interruptible, py::gil_scoped_release>;

inline std::string text_of(const Json& document) {
  return document.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void bind_claims(py::module_& core);
void bind_instances(py::module_& core);
void bind_games(py::module_& core);
void bind_conform(py::module_& core);

}  // namespace regret::python
