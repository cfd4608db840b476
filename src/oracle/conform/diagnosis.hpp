// Naming the mistake: the recorded rounds are examined again as if the learner had been each of the usual suspects.
#pragma once

#include <deque>

#include "regretcheck/oracle/learners/rules.hpp"

namespace regret::oracle {

struct Episode {
  Start start;
  std::string circumstances;
  std::vector<Move> moves;
  std::vector<Feedback> feedback;  ///< on all moves but perhaps the last
};

/// The likeliest suspect, if it is far likelier than the correct learner and passes every test that that one is put to.
std::optional<std::string> diagnose(const Rules& rules, const std::deque<Episode>& episodes);

}  // namespace regret::oracle
