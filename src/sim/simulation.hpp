// What to simulate, what came of it, and how a problem declares itself to the commands that run it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "regretcheck/sim/statistics.hpp"
#include "regretcheck/sim/trace.hpp"
#include "regretcheck/support/progress.hpp"

namespace regret {

inline constexpr std::int64_t kMaxHorizon = 1'000'000'000'000'000'000;
inline constexpr std::int64_t kMaxRuns = 10'000'000;
inline constexpr unsigned kMaxThreads = 1024;

/// `Rounds` plays every round. `Jump` is an unbiased estimate of the same expectation that does not.
enum class Method { Auto, Rounds, Jump };

std::string to_string(Method method);
/// Throws `InputError` unless `name` is auto, rounds or jump.
Method parse_method(const std::string& name);

/// Names, and the expressions typed for them.
using Assignments = std::map<std::string, std::string>;

struct Simulation {
  std::string problem;
  /// The problem's own options as typed, by name without the dashes. A flag that is present has one value, "true".
  std::map<std::string, std::vector<std::string>> options;
  std::string learner;
  std::int64_t horizon = 10'000;
  std::int64_t runs = 16;
  std::uint64_t seed = 1;
  unsigned threads = 0;    ///< 0: one a core. The result does not depend on it.
  Assignments settings;    ///< --set, for the environment
  Assignments parameters;  ///< --param, for the learner
  Method method = Method::Auto;
  std::string trace;  ///< a file for one JSON line a round of the first run; empty for none
  Tracer tracer;      ///< is given those lines, if there is no such file

  bool traced() const { return !trace.empty() || tracer; }
  bool has(const std::string& option) const { return options.contains(option); }
  std::string text(const std::string& option, const std::string& fallback = "") const;
  /// An option that must be given, as an expression whose value is an integer from `least` to `most`.
  std::int64_t integer(const std::string& option, std::int64_t least, std::int64_t most) const;
  /// An option that must be one of `choices`, of which the first is the default.
  std::string choice(const std::string& option, const std::vector<std::string>& choices) const;
};

/// The options that every problem has and that decide its result, and the setting of one from what was typed.
inline constexpr std::array<const char*, 5> kCommonOptions = {"learner", "horizon", "runs", "seed", "method"};
void assign_option(Simulation& request, const std::string& name, const std::string& text);

/// All that the result depends on: everything but `threads` and the trace.
Json to_json(const Simulation& request);

struct SimulationResult {
  Estimate regret;
  Json parameters = Json::object();  ///< the values in effect, of the learner and of the environment
  Method method = Method::Rounds;    ///< the one used
  std::optional<double> bound;       ///< on the regret, only if a theorem's conditions are met
  std::string bound_source;          ///< "Theorem 1"
  std::optional<double> lower_bound;
  std::string lower_bound_source;
  std::vector<std::string> notes;  ///< such as why there is no bound
};

Json to_json(const SimulationResult& result);

/// Throws `InputError` or `TooLarge` unless the horizon, runs and threads are in range.
void check_limits(const Simulation& request);
/// `Rounds` or `Jump`. `obstacle` says why `Jump` does not apply, and is empty if it does; a trace is one more. Asking
/// for `Jump` against an obstacle is an `InputError`. `Auto` jumps if it can and `jump_is_faster`.
Method choose_method(const Simulation& request, const std::string& obstacle, bool jump_is_faster = true);

struct ProblemOption {
  enum class Takes { Nothing, One, Many };

  std::string name;   ///< without the dashes
  std::string value;  ///< what the help calls its value
  std::string help;
  Takes takes = Takes::One;
};

/// A simulation that has been checked and set up. Calling it plays the runs.
using Prepared = std::function<SimulationResult(const Progress&)>;

/// One row of a paper's `problems()`. It becomes `simulate NAME` and `sweep NAME`.
struct Problem {
  std::string name;
  std::string summary;
  std::string example;  ///< the arguments after "simulate NAME "
  std::vector<ProblemOption> options;
  std::vector<std::string> learners;
  /// Makes every refusal of bad input, quickly, so that a sweep can check all its points before it plays one. The
  /// request has passed `check_limits`, has only these options, and names one of these learners. What is returned
  /// must not refer to the request: copy it.
  std::function<Prepared(const Simulation&)> prepare;

  /// Null if it has none of that name.
  const ProblemOption* option(const std::string& option_name) const;
};

}  // namespace regret
