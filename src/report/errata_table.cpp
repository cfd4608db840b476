// The errata as LaTeX.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <utility>

#include "regretcheck/ledger/explain.hpp"
#include "regretcheck/report/latex.hpp"
#include "regretcheck/report/prose.hpp"
#include "regretcheck/report/report.hpp"
#include "regretcheck/report/text.hpp"

namespace regret::report {
namespace {

constexpr std::string_view kTableHead =
    "\\begin{longtable}{@{}p{0.13\\linewidth}p{0.4\\linewidth}p{0.4\\linewidth}@{}}\n"
    "\\hline\nWhere & As printed & What holds \\\\\n\\hline\n\\endhead\n";

/// Inline mathematics for a narrow column, with delimiters and lists that a line can break in.
std::string breakable(std::string latex) {
  boost::replace_all(latex, "\\left", "\\bigl");
  boost::replace_all(latex, "\\right", "\\bigr");
  boost::replace_all(latex, ", ", ",\\allowbreak ");
  return "$" + latex + "$";
}

/// The paragraphs of a cell that describes an entry.
std::vector<std::string> cell_paragraphs(const ledger::Verified& verified, std::size_t index) {
  const ledger::Entry& entry = verified.ledger.entries[index];
  const ledger::Result& result = verified.results[index];
  std::vector<std::string> paragraphs;
  if (!entry.title.empty()) paragraphs.push_back(fmt::format("\\emph{{{}}}", escape_latex(entry.title)));
  if (entry.states) {
    for (const std::string& line : to_latex(entry.states->claim)) paragraphs.push_back(breakable(line));
  }
  std::string verdict = to_string(result.verdict);
  if (result.evidence) verdict += fmt::format(" ({})", to_string(*result.evidence));
  if (!result.witness.empty()) verdict += fmt::format(" at ${}$", to_latex(result.witness));
  std::string_view joint = " at";
  for (const auto& [name, value] : result.failing_case) {
    verdict += escape_latex(fmt::format("{} {} = {}", std::exchange(joint, ","), name, value));
  }
  for (const ledger::Sides& sides : failing_sides(verified, index, 6)) {
    verdict += fmt::format("; the sides are {} and {}", sides.left, sides.right);
  }
  if (!entry.states && !result.reason.empty()) verdict += ": " + escape_latex(result.reason);
  paragraphs.push_back(fmt::format("This is {}.", verdict));
  if (!entry.note.empty()) paragraphs.push_back(escape_latex(entry.note));
  return paragraphs;
}

std::string cell(const ledger::Verified& verified, std::size_t index) {
  return fmt::format("\\raggedright {}", fmt::join(cell_paragraphs(verified, index), " \\par\n  "));
}

std::string errata_table(const ledger::Verified& verified) {
  const ledger::Ledger& paper = verified.ledger;
  std::string text = fmt::format("\\paragraph{{{}}}\n", escape_latex(paper.title.empty() ? paper.name : paper.title));
  std::string rows;
  std::vector<std::size_t> shown;
  for (const std::size_t index : errors(verified)) {
    const ledger::Entry& entry = paper.entries[index];
    rows += fmt::format("\\raggedright {} &\n{} &\n{} \\tabularnewline\n\\hline\n",
                        escape_latex(entry.source.empty() ? entry.id : entry.source), cell(verified, index),
                        entry.correction ? cell(verified, *entry.correction) : "");
    shown.insert(shown.end(), {index, entry.correction.value_or(index)});
  }
  for (const ledger::Remark& remark : paper.remarks) {
    rows += fmt::format(
        "\\raggedright {} & \\multicolumn{{2}}{{p{{0.8\\linewidth}}@{{}}}}{{Found by reading: {}}} \\\\\n\\hline\n",
        escape_latex(remark.source), escape_latex(remark.note));
  }
  if (rows.empty()) return text + "No entry is refuted or contradicted.\n";

  std::vector<std::string> definitions;
  for (const auto& definition : definitions_used(paper, shown))
    definitions.push_back("$" + to_latex(*definition) + "$");
  text += definitions.empty() ? "\\mbox{}\n"
                              : fmt::format("{{\\raggedright Write\n{}.\\par}}\n", fmt::join(definitions, ",\n"));
  for (const std::string& sentence : instances_used(paper, shown)) text += "\n" + escape_latex(sentence) + "\n";
  return text + fmt::format("\n{{\\scriptsize\n{}{}\\end{{longtable}}}}\n", kTableHead, rows);
}

}  // namespace

std::string to_latex_table(const std::vector<ledger::Verified>& ledgers) {
  std::string text = "% Written by regretcheck. Needs \\usepackage{amsmath,amssymb,longtable}.\n";
  for (const ledger::Verified& verified : with_readable_prose(ledgers)) text += "\n" + errata_table(verified);
  return text;
}

}  // namespace regret::report
