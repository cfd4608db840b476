#include "regretcheck/oracle/conform.hpp"

#include <fmt/format.h>

#include <csignal>
#include <iostream>
#include <limits>

#include "regretcheck/cli/command.hpp"
#include "regretcheck/cli/output.hpp"
#include "regretcheck/oracle/serve.hpp"

namespace regret::cli {
namespace {

oracle::Conformance test_candidate(const Arguments& arguments) {
  oracle::Trial trial{.learner = arguments.text("--learner"),
                      .rounds = arguments.integer("--rounds", 1, oracle::kMaxRounds),
                      .problem = arguments.text("--problem"),
                      .strict = arguments.has("--strict")};
  trial.seed = arguments.integer("--seed", 0, std::numeric_limits<long>::max()).value_or(trial.seed);
  for (const auto& [name, source] : arguments.assignments("--param")) trial.parameters[name] = source.text;
  const double patience = arguments.has("--timeout") ? arguments.timeout() : oracle::kDefaultPatience;
  ProgressBar bar("testing");
  return oracle::conform(trial, oracle::start_candidate(arguments.all("COMMAND"), patience), bar.callback());
}

Status run_conform(const Arguments& arguments) {
  const oracle::Conformance result = test_candidate(arguments);
  if (arguments.json()) {
    print_json(to_json(result));
  } else {
    fmt::print("{}: {}\n", result.conforms ? paint("conforms", Colour::Good) : paint("differs", Colour::Bad),
               oracle::explain(result));
  }
  return result.conforms ? Status::Done : Status::Failed;
}

Status run_serve(const Arguments&) {
  // It waits on its input, and has nothing to tidy up.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  std::ios::sync_with_stdio(false);
  oracle::serve(std::cin, std::cout);
  return std::cout ? Status::Done : Status::BadInput;
}

const bool kConform = add_command({
    "conform",
    "Test whether a program, in any language, is a given learner",
    "conform --learner blind-exp3 -- python3 my_learner.py",
    {{"COMMAND", "", "After --, the command that starts the candidate", Option::Takes::Many, true},
     {"--learner", "NAME", "price-hedge, blind-exp3 or exp2", Option::Takes::One, true},
     {"--seed", "S", "Chooses the episodes, and the seeds sent to the candidate (1)"},
     {"--rounds", "N", "Play this many; more find smaller faults (as many as suit 10 s)"},
     {"--param", "NAME=EXPR", "Pin what the candidate cannot vary: K, eta, gamma, k, n, centre, T",
      Option::Takes::Repeated},
     {"--problem", "NAME", "For exp2: multitask, path or ranking"},
     {"--timeout", "SECONDS", "How long to wait for each answer (10)"},
     {"--strict", "", "Reject weights that underflow to 0, which otherwise earn a note", Option::Takes::Nothing}},
    run_conform,
});

const bool kServe = add_command({
    "serve",
    "Play the built-in learners over conform's protocol, on standard input and output",
    "conform --learner exp2 -- regretcheck serve",
    {},
    run_serve,
});

}  // namespace
}  // namespace regret::cli
