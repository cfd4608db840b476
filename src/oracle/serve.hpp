// The library's own end of the protocol.
#pragma once

#include <iosfwd>

#include "regretcheck/oracle/candidate.hpp"

namespace regret::oracle {

/// The built-in learners, as a candidate in this process. It throws `InputError` on a line that it cannot use.
Candidate reference_candidate();

/// Answers each line until the input ends. An `InputError` names the line.
void serve(std::istream& input, std::ostream& output);

}  // namespace regret::oracle
