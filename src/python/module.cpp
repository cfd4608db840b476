#include <csignal>

#include "regretcheck/python/bindings.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::python {
namespace {

// The GIL guards these.
int interruptible_calls = 0;
struct sigaction pythons_action;

bool python_handles_interrupts() {
  return pythons_action.sa_handler != SIG_IGN && pythons_action.sa_handler != SIG_DFL;
}

void pass_on_interrupt(int signal) {
  set_interrupted(true);
  pythons_action.sa_handler(signal);
}

void translate_stops(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Interrupted&) {
    if (PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
  } catch (const TimedOut& error) {
    throw Undecided(error.what());
  }
}

}  // namespace

Interruptible::Interruptible() {
  if (interruptible_calls++ > 0) return;
  sigaction(SIGINT, nullptr, &pythons_action);
  if (!python_handles_interrupts()) return;
  struct sigaction ours = pythons_action;
  ours.sa_handler = pass_on_interrupt;
  sigaction(SIGINT, &ours, nullptr);
}

Interruptible::~Interruptible() {
  if (--interruptible_calls > 0) return;
  struct sigaction current{};
  sigaction(SIGINT, nullptr, &current);
  // Unless Python has set another meanwhile.
  if (current.sa_handler == pass_on_interrupt) sigaction(SIGINT, &pythons_action, nullptr);
  set_interrupted(false);
}

}  // namespace regret::python

PYBIND11_MODULE(_core, core) {
  namespace py = pybind11;
  core.attr("__version__") = VERSION;
  // The last one registered is tried first.
  const auto& input_error = py::register_exception<regret::InputError>(core, "InputError", PyExc_ValueError);
  py::register_exception<regret::Undefined>(core, "Undefined", input_error);
  py::register_exception<regret::TooLarge>(core, "TooLarge", input_error);
  py::register_exception<regret::Undecided>(core, "Undecided");
  py::register_local_exception_translator(regret::python::translate_stops);
  regret::python::bind_claims(core);
  regret::python::bind_instances(core);
  regret::python::bind_games(core);
  regret::python::bind_conform(core);
}
