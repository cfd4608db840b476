// A candidate in a simulation, standing in for the built-in learner whose protocol it speaks.
#pragma once

#include "regretcheck/oracle/candidate.hpp"
#include "regretcheck/sim/simulation.hpp"

namespace regret::oracle {

/// Each run is an episode, with the parameters that the request's learner would have, and all are played on one thread.
/// `start` is called once, for the first. If the candidate misbehaves, an `InputError` says how.
Prepared prepare_stand_in(Simulation request, const std::function<Candidate()>& start);

}  // namespace regret::oracle
