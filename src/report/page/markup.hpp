// The pieces of the page that describe one entry. Each returns HTML, with the ledger's text escaped.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/ledger/verify.hpp"

namespace regret::report {

/// An entry of one of the page's ledgers.
struct Item {
  const ledger::Verified* verified = nullptr;
  std::size_t paper = 0, index = 0;

  const ledger::Entry& entry() const { return verified->ledger.entries[index]; }
  const ledger::Result& result() const { return verified->results[index]; }
  Item other(std::size_t other_index) const { return {verified, paper, other_index}; }
  /// The id of its row in the list of all entries.
  std::string anchor() const;
};

std::string inline_math(const std::string& latex);
/// A paragraph of plain text, or nothing if that is empty.
std::string paragraph(const std::string& text, const std::string& css_class = "");

/// Its verdict and evidence.
std::string badge(const Item& item);
/// "Equation 4: Both tents are too low", or as much of that as the entry has.
std::string heading(const Item& item);
/// Links to other entries of its ledger, by their ids.
std::string links(const Item& item, const std::vector<std::size_t>& others);
/// Its statement, check or citation; the witness with the value of both sides; and its note.
std::string account(const Item& item);
/// The definitions that these entries of its ledger use.
std::string glossary(const Item& item, const std::vector<std::size_t>& entries);

}  // namespace regret::report
