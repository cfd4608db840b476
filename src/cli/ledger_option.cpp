#include "regretcheck/cli/ledger_option.hpp"

#include "regretcheck/ledger/ledger.hpp"

namespace regret::cli {

Option ledger_option() { return {"--ledger", "NAME|FILE", "Know this ledger's names"}; }

Scope scope_for(const Arguments& arguments) {
  return arguments.has("--ledger") ? ledger::read_scope(arguments.text("--ledger")) : ledger::builtin_scope();
}

}  // namespace regret::cli
