#pragma once

#include "regretcheck/cli/command.hpp"

namespace regret::cli {

/// --ledger NAME|FILE
Option ledger_option();
/// The built-in instances and, with --ledger, that ledger's names.
Scope scope_for(const Arguments& arguments);

}  // namespace regret::cli
