// Having Coq check many scripts, on several cores.
#pragma once

#include <set>

#include "regretcheck/coq/script.hpp"
#include "regretcheck/support/progress.hpp"

namespace regret::coq {

struct Job {
  Script script;
  /// Modules of its shared parts in which every lemma, used or not, must be free of foreign axioms.
  std::vector<std::string> modules;
  /// Jobs meet in one run of Coq only if this is the same, so that their shared parts cannot clash. A family with a
  /// name has one run; the one without is spread over the cores.
  std::string family;
};

struct Checked {
  enum class Status {
    Accepted,  ///< and it rests on no axiom beyond the standard library's
    Rejected,
    Unfinished,  ///< Coq ran out of time, or died
  };
  Status status = Status::Unfinished;
  std::string reason;
  std::set<std::string> axioms;  ///< of an accepted script, together with those checked in the same run
};

inline constexpr long kDefaultCheckSeconds = 120;

/// Is told a job's number and its result, once, on any thread.
using Report = std::function<void(std::size_t, const Checked&)>;

/// A result for each job. `threads` is 0 for one a core. Results are reported as they come, for a caller that keeps
/// them.
std::vector<Checked> check(const std::vector<Job>& jobs, long seconds_each = kDefaultCheckSeconds, unsigned threads = 0,
                           const Progress& progress = {}, const Report& report = {});

}  // namespace regret::coq
