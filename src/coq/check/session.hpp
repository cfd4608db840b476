// One running Coq, which checks many scripts: starting it and tracing axioms cost seconds, and a proof far less.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "regretcheck/coq/script.hpp"
#include "regretcheck/support/process.hpp"

namespace regret::coq {

/// "8.16.1". Throws `InputError`, saying what to install, if there is no `coqc`.
std::string version();

/// The full names of the axioms that some theorems rest on.
struct Axioms {
  std::set<std::string> standard;  ///< of Coq's standard library
  std::set<std::string> foreign;   ///< the rest: a user's `Axiom`, an `Admitted` lemma, a check switched off
};

/// Members throw `Undecided` if Coq dies or runs out of time, after which the session is of no use.
class Session {
 public:
  Session();

  struct Outcome {
    std::string theorem;  ///< the name that `claim` has in this session; empty if Coq did not accept it
    std::string error;    ///< then Coq's message
  };
  /// Each part has `seconds`. An accepted script may still rest on any axiom.
  Outcome check(const Script& script, long seconds);

  /// Everything that these modules, of the shared parts, define or assume.
  std::vector<std::string> contents(const std::vector<std::string>& modules);
  Axioms axioms_of(const std::vector<std::string>& names);

 private:
  struct Reply {
    std::string output;
    std::optional<std::string> error;
  };
  Reply say(const std::string& text, long seconds = kLongest);
  /// All of the text takes effect, or none. Returns the first error.
  std::optional<std::string> attempt(const std::string& text, long seconds);
  /// The output of a text that cannot fail unless Coq is broken.
  std::string ask(const std::string& text);

  static constexpr long kLongest = 600;

  Process coq_;
  std::map<std::string, std::optional<std::string>> shared_;  ///< the parts met so far, and their errors
  int serial_ = 0;
};

}  // namespace regret::coq
