#include "regretcheck/report/prose.hpp"

#include "regretcheck/report/text.hpp"

namespace regret::report {

std::vector<ledger::Verified> with_readable_prose(std::vector<ledger::Verified> ledgers) {
  const auto rewrite = [](std::string& text) { text = with_signs(text); };
  for (ledger::Verified& verified : ledgers) {
    if (!verified.ledger.builtin) continue;
    for (ledger::Entry& entry : verified.ledger.entries) {
      rewrite(entry.title);
      rewrite(entry.note);
      if (entry.constant) rewrite(entry.constant->name);
    }
    for (ledger::Remark& remark : verified.ledger.remarks) rewrite(remark.note);
    for (ledger::Result& result : verified.results) rewrite(result.reason);
  }
  return ledgers;
}

}  // namespace regret::report
