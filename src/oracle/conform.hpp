// Testing whether a black box is a given learner.
//
// The actions and the feedback so far fix the law of a correct learner's next action, whatever its random numbers. So
// the tester bets on events of that action at odds that are fair for a correct learner, and rejects once a bettor has
// grown too rich (conform/evidence.hpp). The episodes are chosen to magnify mistakes (learners/).
#pragma once

#include <optional>

#include "regretcheck/oracle/candidate.hpp"
#include "regretcheck/sim/simulation.hpp"

namespace regret::oracle {

/// A correct learner is rejected with at most this probability, for any number of rounds.
inline constexpr double kFalseRejection = 1e-6;
inline constexpr std::int64_t kMaxRounds = 1'000'000'000;
/// Without `rounds`, a run stops after this long, once it has been through every kind of episode.
inline constexpr double kDefaultSeconds = 10;

struct Trial {
  std::string learner;
  std::uint64_t seed = 1;
  std::optional<std::int64_t> rounds;
  Assignments parameters;  ///< those that the candidate cannot vary, as expressions; T pins the horizon
  std::string problem;     ///< for exp2; multitask if empty
  bool strict = false;     ///< reject weights that underflow to 0, which otherwise earn a note
};

struct Conformance {
  bool conforms = true;
  std::string reason;
  std::int64_t rounds = 0;
  std::uint64_t seed = 0;  ///< with `rounds`, it repeats the run of a candidate that uses the seeds it is sent
  std::vector<std::string> notes;
  std::string last_line;  ///< the candidate's last answer
  std::string errors;     ///< the end of its standard error, if it differs
};

/// Throws `InputError` for a bad trial, before the candidate is asked anything.
Conformance conform(const Trial& trial, const Candidate& candidate, const Progress& progress = {});

/// The reason, the notes and, if it differs, how to repeat the run and what the candidate last printed.
std::string explain(const Conformance& result);
/// {"verdict": "conforms" | "differs", "reason", "rounds", "seed", "notes", "last_line", "stderr"}
Json to_json(const Conformance& result);

}  // namespace regret::oracle
