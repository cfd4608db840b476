#include "regretcheck/cli/ledger_option.hpp"

namespace regret::cli {

Option ledger_option() { return {"--ledger", "NAME|FILE", "Know this ledger's names"}; }

Scope scope_for(const Arguments&) { return {}; }

}  // namespace regret::cli
