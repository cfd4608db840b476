#pragma once

#include "regretcheck/oracle/conform.hpp"
#include "regretcheck/oracle/learners/rules.hpp"

namespace regret::oracle {

/// The values of a trial's parameters, which may use each other. Throws `InputError`.
Pins read_pins(const Trial& trial, Learner learner);

}  // namespace regret::oracle
