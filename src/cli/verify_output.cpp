#include "regretcheck/cli/verify_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/ledger/checks.hpp"
#include "regretcheck/ledger/explain.hpp"
#include "regretcheck/support/utf8.hpp"

namespace regret::cli {
namespace {

using ledger::Verified;
using Indices = std::vector<std::size_t>;

constexpr long kPageColumns = 80;
constexpr long kVerdictColumns = 12, kEvidenceColumns = 7;

/// Prints `text` after `lead`, broken at spaces under its own first word. Control characters count as spaces.
void print_wrapped(const std::string& lead, const std::string& text, Colour colour = Colour::Plain) {
  std::vector<std::string> words;
  boost::split(words, text, [](unsigned char byte) { return byte <= ' ' || byte == 0x7F; });
  std::erase(words, "");
  const long room = kPageColumns - count_characters(lead);
  std::string margin = lead;
  for (auto word = words.begin(); word != words.end(); margin.assign(lead.size(), ' ')) {
    std::string line = *word++;
    for (; word != words.end() && count_characters(line) + 1 + count_characters(*word) <= room; ++word)
      line += " " + *word;
    fmt::print("{}{}\n", margin, paint(line, colour));
  }
}

void print_heading(const std::string& text) {
  fmt::print("\n");
  print_wrapped("", text, Colour::Bold);
}

std::string ids_text(const Verified& verified, const Indices& indices) {
  std::vector<std::string> ids;
  for (const std::size_t index : indices) ids.push_back(verified.ledger.entries[index].id);
  return fmt::format("{}", fmt::join(ids, ", "));
}

std::string witness_line(const ledger::Result& result) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : witness_text(result)) parts.push_back(fmt::format("{} = {}", name, value));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string paper_name(const Verified& verified) {
  const ledger::Ledger& paper = verified.ledger;
  return paper.title.empty() ? paper.name : fmt::format("{} ({})", paper.title, paper.name);
}

/// Rows "verdict, evidence, source, id", whose sources are padded alike throughout a ledger.
class Rows {
 public:
  explicit Rows(const Verified& verified) : verified_(verified) {
    constexpr std::size_t kWidestPadded = 36;
    for (const ledger::Entry& entry : verified.ledger.entries) {
      source_columns_ = std::max(source_columns_, std::min(entry.source.size(), kWidestPadded));
    }
  }

  void print(std::size_t index) const {
    const ledger::Entry& entry = verified_.ledger.entries[index];
    const ledger::Result& result = verified_.results[index];
    const Colour colour = stands(result.verdict) && !entry.cited ? Colour::Good
                          : falls(result.verdict)                ? Colour::Bad
                                                                 : Colour::Doubt;
    std::string names = fmt::format("{:<{}}  {}", entry.source, source_columns_, entry.id);
    std::ranges::replace_if(names, [](unsigned char byte) { return byte < ' '; }, ' ');
    fmt::print("{} {:<{}}  {}\n", paint(fmt::format("{:<{}}", to_string(result.verdict), kVerdictColumns), colour),
               result.evidence ? to_string(*result.evidence) : "-", kEvidenceColumns, names);
    if (!verified_.as_expected(index))
      print_wrapped("    ", "UNEXPECTED: it was to be " + to_string(entry.expected), Colour::Bad);
  }

 private:
  const Verified& verified_;
  std::size_t source_columns_ = 0;
};

std::string repair_text(const Verified& verified, std::size_t index) {
  const ledger::Result& result = verified.results[index];
  return fmt::format("{}; {}", ids_text(verified, result.broken),
                     result.restored         ? "restored by the corrections"
                     : result.reason.empty() ? "NOT restored by a correction"
                                             : "NOT restored, as " + result.reason);
}

void print_error(const Verified& verified, const Rows& rows, std::size_t index) {
  const ledger::Entry& entry = verified.ledger.entries[index];
  rows.print(index);
  print_wrapped("    ", entry.title);
  print_wrapped("    at ", witness_line(verified.results[index]), Colour::Faint);
  if (!entry.states) print_wrapped("    ", verified.results[index].reason, Colour::Faint);
  if (!entry.correction) return;
  rows.print(*entry.correction);
  const std::string& title = verified.ledger.entries[*entry.correction].title;
  print_wrapped("    correction: ", title.empty() ? "replaces " + entry.id : title);
}

/// Prints all but the rows that need no comment, and returns those.
Indices print_findings(const Verified& verified) {
  const Rows rows(verified);
  const Indices wrong = errors(verified);
  std::vector<bool> corrects(verified.results.size(), false);
  for (const std::size_t index : wrong) corrects[verified.ledger.entries[index].correction.value_or(index)] = true;
  Indices surprises, touched, rest;
  for (std::size_t index = 0; index < verified.results.size(); ++index) {
    const ledger::Verdict verdict = verified.results[index].verdict;
    if (verdict == ledger::Verdict::StepBroken) {
      touched.push_back(index);
    } else if (!is_wrong(verdict) && !verified.as_expected(index)) {
      surprises.push_back(index);
    } else if (!is_wrong(verdict) && !corrects[index]) {
      rest.push_back(index);
    }
  }

  if (!wrong.empty()) print_heading("Wrong in " + paper_name(verified));
  for (const std::size_t index : wrong) print_error(verified, rows, index);
  if (!surprises.empty())
    print_heading("Not as expected in " + (wrong.empty() ? paper_name(verified) : verified.ledger.name));
  for (const std::size_t index : surprises) {
    rows.print(index);
    print_wrapped("    ", verified.results[index].reason);
  }
  if (!touched.empty()) print_heading("What the errors touch");
  for (const std::size_t index : touched) {
    rows.print(index);
    print_wrapped("    by ", repair_text(verified, index), Colour::Faint);
  }
  if (!verified.ledger.remarks.empty()) print_heading("Found by reading, with nothing to compute");
  for (const ledger::Remark& remark : verified.ledger.remarks)
    print_wrapped("  - ", remark.source + ": " + remark.note);
  return rest;
}

void print_field(std::string_view name, const std::string& text) {
  print_wrapped(fmt::format("    {:<10}", name), text);
}

void print_entry(const Verified& verified, std::size_t index, long digits) {
  const ledger::Entry& entry = verified.ledger.entries[index];
  const ledger::Result& result = verified.results[index];
  Rows(verified).print(index);
  print_wrapped("    ", entry.title);
  if (entry.states) print_field("states", entry.states->text);
  std::string_view label = "where";
  for (const auto& definition : definitions_used(verified.ledger, {index})) {
    const std::string parameters =
        definition->parameters.empty() ? "" : fmt::format("({})", fmt::join(definition->parameters, ", "));
    print_field(std::exchange(label, ""),
                fmt::format("{}{} = {}", definition->name, parameters, to_string(definition->body)));
  }
  for (const std::string& sentence : instances_used(verified.ledger, {index}))
    print_field(std::exchange(label, ""), sentence);
  if (entry.check) print_field("check", entry.check->check.name + ": " + entry.check->check.summary);
  print_field("cited", entry.cited.value_or(""));
  print_field("witness", witness_line(result));
  const bool several_parts = entry.states && comparisons(entry.states->claim.conclusion).size() > 1;
  for (const ledger::Sides& sides : failing_sides(verified, index, digits)) {
    if (several_parts) print_field("fails", to_string(sides.comparison));
    print_field("left", sides.left);
    print_field("right", sides.right);
  }
  print_field("detail", result.reason);
  label = "needs";
  for (const std::size_t step : entry.needs) {
    print_field(std::exchange(label, ""),
                verified.ledger.entries[step].id + ": " + to_string(verified.results[step].verdict));
  }
  if (!result.broken.empty()) print_field("broken by", repair_text(verified, index));
  if (result.weakest) {
    print_field("weakest", fmt::format("{} ({})", ids_text(verified, {*result.weakest}),
                                       to_string(*verified.results[*result.weakest].evidence)));
  }
  print_field("note", entry.note);
}

}  // namespace

void print_overview(const std::vector<Verified>& ledgers) {
  std::vector<Indices> rests;
  rests.reserve(ledgers.size());
  for (const Verified& verified : ledgers) rests.push_back(print_findings(verified));
  for (std::size_t which = 0; which < ledgers.size(); ++which) {
    const bool all = rests[which].size() == ledgers[which].results.size();
    if (!rests[which].empty())
      print_heading(all ? paper_name(ledgers[which]) : "The rest of " + ledgers[which].ledger.name);
    const Rows rows(ledgers[which]);
    for (const std::size_t index : rests[which]) rows.print(index);
  }
}

void print_details(const std::vector<Verified>& ledgers, long digits) {
  for (const Verified& verified : ledgers) {
    for (std::size_t index = 0; index < verified.results.size(); ++index) {
      if (!verified.results[index].asked) continue;
      print_heading(paper_name(verified));
      print_entry(verified, index, digits);
      if (const std::optional<std::size_t> correction = verified.ledger.entries[index].correction) {
        print_heading("Its correction");
        print_entry(verified, *correction, digits);
      }
    }
  }
}

void print_count(const ledger::Tally& tally) {
  fmt::print("\n");
  print_wrapped("", to_string(tally), tally.unexpected.empty() ? Colour::Good : Colour::Bad);
}

}  // namespace regret::cli
