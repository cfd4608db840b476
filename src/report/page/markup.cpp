#include "regretcheck/report/page/markup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "regretcheck/ledger/checks.hpp"
#include "regretcheck/ledger/explain.hpp"
#include "regretcheck/report/latex.hpp"
#include "regretcheck/report/text.hpp"

namespace regret::report {
namespace {

std::string witness_markup(const Item& item) {
  const ledger::Result& result = item.result();
  std::string html;
  if (!result.witness.empty()) html += fmt::format("<p><b>Witness:</b> {}</p>", inline_math(to_latex(result.witness)));
  for (const auto& [name, value] : result.failing_case) html += paragraph(fmt::format("{} = {}", name, value));
  const bool several_parts = item.entry().states && comparisons(item.entry().states->claim.conclusion).size() > 1;
  for (const ledger::Sides& sides : failing_sides(*item.verified, item.index, 10)) {
    const std::string part = inline_math(to_latex(Claim{.conclusion = sides.comparison}).front());
    html += fmt::format("<p>{} left side is {} and the right side is {}.</p>",
                        several_parts ? "In " + part + ", the" : "The", sides.left, sides.right);
  }
  return html;
}

}  // namespace

std::string Item::anchor() const { return fmt::format("entry-{}-{}", paper, index); }

std::string inline_math(const std::string& latex) {
  return fmt::format("<span class=\"math\">{}</span>", escape_markup(latex));
}

std::string paragraph(const std::string& text, const std::string& css_class) {
  if (text.empty()) return "";
  return fmt::format("<p{}>{}</p>\n", css_class.empty() ? "" : " class=\"" + css_class + "\"", escape_markup(text));
}

std::string badge(const Item& item) {
  const ledger::Result& result = item.result();
  std::string words = to_string(result.verdict);
  if (result.evidence) words += " · " + to_string(*result.evidence);
  if (!item.verified->as_expected(item.index)) words += " · expected " + to_string(item.entry().expected);
  const char* tone = stands(result.verdict) && !item.entry().cited ? "stands"
                     : falls(result.verdict)                       ? "falls"
                                                                   : "open";
  return fmt::format("<span class=\"verdict {}\">{}</span>", tone, words);
}

std::string heading(const Item& item) {
  const ledger::Entry& entry = item.entry();
  const std::string& what = entry.title.empty() ? entry.id : entry.title;
  return escape_markup(entry.source.empty() ? what : entry.source + ": " + what);
}

std::string links(const Item& item, const std::vector<std::size_t>& others) {
  std::vector<std::string> parts;
  for (const std::size_t index : others) {
    const Item other = item.other(index);
    parts.push_back(fmt::format("<a href=\"#{}\">{}</a>", other.anchor(), escape_markup(other.entry().id)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string account(const Item& item) {
  const ledger::Entry& entry = item.entry();
  std::string html;
  if (entry.states) {
    for (const std::string& line : to_latex(entry.states->claim)) {
      html += fmt::format("<div class=\"math line\">{}</div>\n", escape_markup(line));
    }
  }
  if (entry.check)
    html += paragraph(fmt::format("The check {}: {}", entry.check->check.name, entry.check->check.summary));
  if (entry.cited) html += paragraph("Cited: " + *entry.cited);
  return html + witness_markup(item) + paragraph(item.result().reason, "faint") + paragraph(entry.note, "faint");
}

std::string glossary(const Item& item, const std::vector<std::size_t>& entries) {
  std::string html;
  for (const auto& definition : definitions_used(item.verified->ledger, entries)) {
    html += " " + inline_math(to_latex(*definition));
  }
  return html.empty() ? "" : fmt::format("<p class=\"where faint\">where {}</p>\n", html);
}

}  // namespace regret::report
