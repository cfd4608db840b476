#include "regretcheck/sim/simulation.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

const std::vector<std::string> kMethodNames = {"auto", "rounds", "jump"};

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

}  // namespace

std::string to_string(Method method) { return kMethodNames[static_cast<std::size_t>(method)]; }

Method parse_method(const std::string& name) {
  return static_cast<Method>(index_among("--method", name, kMethodNames));
}

std::string Simulation::text(const std::string& option, const std::string& fallback) const {
  const auto found = options.find(option);
  return found == options.end() || found->second.empty() ? fallback : found->second.front();
}

std::int64_t Simulation::integer(const std::string& option, std::int64_t least, std::int64_t most) const {
  if (!has(option)) throw InputError(fmt::format("--{} is required for {}", option, problem));
  return parse_integer("--" + option, text(option), least, most);
}

std::string Simulation::choice(const std::string& option, const std::vector<std::string>& choices) const {
  return choices[index_among("--" + option, text(option, choices.front()), choices)];
}

Json to_json(const Simulation& request) {
  return {{"problem", request.problem}, {"options", request.options},  {"learner", request.learner},
          {"horizon", request.horizon}, {"runs", request.runs},        {"seed", request.seed},
          {"set", request.settings},    {"param", request.parameters}, {"method", to_string(request.method)}};
}

Json to_json(const SimulationResult& result) {
  Json document = {{"regret", to_json(result.regret)},
                   {"parameters", result.parameters},
                   {"method", to_string(result.method)},
                   {"bound", or_null(result.bound)}};
  if (result.bound) document["bound_source"] = result.bound_source;
  if (result.lower_bound) {
    document["lower_bound"] = *result.lower_bound;
    document["lower_bound_source"] = result.lower_bound_source;
  }
  document["notes"] = result.notes;
  return document;
}

const ProblemOption* Problem::option(const std::string& option_name) const {
  const auto found = std::ranges::find(options, option_name, &ProblemOption::name);
  return found == options.end() ? nullptr : &*found;
}

void assign_option(Simulation& request, const std::string& name, const std::string& text) {
  const std::string place = "--" + name;
  if (name == "learner") request.learner = text;
  if (name == "horizon") request.horizon = parse_integer(place, text, 1, kMaxHorizon);
  if (name == "runs") request.runs = parse_integer(place, text, 1, kMaxRuns);
  if (name == "seed") request.seed = parse_integer(place, text, 0, INT64_MAX);
  if (name == "method") request.method = parse_method(text);
}

void check_limits(const Simulation& request) {
  integer_within("--horizon", request.horizon, 1, kMaxHorizon);
  integer_within("--runs", request.runs, 1, kMaxRuns);
  integer_within("--threads", static_cast<long>(request.threads), 0, kMaxThreads);
}

Method choose_method(const Simulation& request, const std::string& obstacle, bool jump_is_faster) {
  const std::string reason = obstacle.empty() && request.traced() ? "--trace needs every round" : obstacle;
  if (request.method == Method::Jump && !reason.empty()) throw InputError("--method jump does not apply: " + reason);
  if (request.method != Method::Auto) return request.method;
  return reason.empty() && jump_is_faster ? Method::Jump : Method::Rounds;
}

}  // namespace regret
