// The program under test, as `conform` sees it.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace regret::oracle {

/// The candidate did what a correct one never does. The message goes after "it": "exited with status 1".
struct Misbehaviour : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Candidate {
  /// Gives the candidate one line of the protocol and returns its answer. It may throw `Misbehaviour`.
  std::function<std::string(const std::string&)> answer;
  /// The end of what it has written to standard error. May be empty.
  std::function<std::string()> errors;
};

inline constexpr double kDefaultPatience = 10;

/// Starts a command in a process group of its own, which is killed when the last copy of the result goes. It has
/// `patience` seconds for each answer. Throws `InputError` if it cannot be started.
Candidate start_candidate(const std::vector<std::string>& command, double patience = kDefaultPatience);

}  // namespace regret::oracle
