#include "regretcheck/ledger/checks.hpp"

#include "regretcheck/combinatorial/checks.hpp"
#include "regretcheck/trade/checks.hpp"

namespace regret::ledger {

const std::vector<Check>& known_checks() {
  static const std::vector<Check> all = [] {
    std::vector<Check> checks = trade::checks();
    checks.insert(checks.end(), combinatorial::checks().begin(), combinatorial::checks().end());
    return checks;
  }();
  return all;
}

}  // namespace regret::ledger
