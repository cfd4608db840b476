#include "regretcheck/oracle/conform.hpp"

#include "regretcheck/python/bindings.hpp"
#include "regretcheck/sim/quantities.hpp"

namespace regret::python {
namespace {

std::string report(const oracle::Conformance& result) {
  Json document = to_json(result);
  document["explanation"] = explain(result);
  return text_of(document);
}

std::string conform_command(const oracle::Trial& trial, const std::vector<std::string>& command, double patience) {
  return report(conform(trial, oracle::start_candidate(command, patience)));
}

std::string conform_function(const oracle::Trial& trial, py::handle answer) {
  return report(conform(
      trial, oracle::Candidate{[answer](const std::string& line) { return answer(line).cast<std::string>(); }}));
}

oracle::Trial make_trial(std::string learner, const std::string& seed, const std::optional<std::string>& rounds,
                         Assignments parameters, std::string problem, bool strict) {
  oracle::Trial trial{.learner = std::move(learner),
                      .parameters = std::move(parameters),
                      .problem = std::move(problem),
                      .strict = strict};
  trial.seed = parse_integer("seed", seed, 0, std::numeric_limits<std::int64_t>::max());
  if (rounds) trial.rounds = parse_integer("rounds", *rounds, 1, oracle::kMaxRounds);
  return trial;
}

}  // namespace

void bind_conform(py::module_& core) {
  py::class_<oracle::Trial>(core, "Trial").def(py::init(&make_trial));
  core.attr("PATIENCE") = oracle::kDefaultPatience;
  core.def("conform_command", conform_command, Long());
  core.def("conform_function", conform_function, py::call_guard<Interruptible>());
}

}  // namespace regret::python
