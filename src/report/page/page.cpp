// The sections of the page, in the order in which an author needs them.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/ledger/explain.hpp"
#include "regretcheck/report/latex.hpp"
#include "regretcheck/report/page/assets.hpp"
#include "regretcheck/report/page/markup.hpp"
#include "regretcheck/report/prose.hpp"
#include "regretcheck/report/report.hpp"
#include "regretcheck/report/text.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret::report {
namespace {

using Ledgers = std::vector<ledger::Verified>;

constexpr std::string_view kPage = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; font-src data:; img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<header><h1>{title}</h1>
<p>Checked by regretcheck. {count}</p>
<nav>{contents}</nav></header>
<main>{sections}</main>
<script>{script}</script>
</body>
</html>
)";

std::string title_of(const ledger::Ledger& paper) {
  return escape_markup(paper.title.empty() ? paper.name : paper.title);
}

std::string erratum_link(const Item& item) {
  if (!is_wrong(item.result().verdict)) return "";
  return fmt::format("<li><a href=\"#wrong-{}\">{}</a></li>\n", item.anchor(), heading(item));
}

std::string erratum_card(const Item& item) {
  if (!is_wrong(item.result().verdict)) return "";
  const std::optional<std::size_t> correction = item.entry().correction;
  std::string pair =
      fmt::format("<div class=\"printed\"><p><b>As printed</b> {}</p>{}</div>", badge(item), account(item));
  if (correction) {
    const Item fix = item.other(*correction);
    pair += fmt::format("<div class=\"corrected\"><p><b>Correction</b> {}</p>{}{}</div>", badge(fix),
                        paragraph(fix.entry().title), account(fix));
  }
  const std::string touched = links(item, touched_by(*item.verified, item.index));
  return fmt::format("<article id=\"wrong-{}\"><h4>{}</h4><div class=\"pair\">{}</div>{}{}</article>\n", item.anchor(),
                     heading(item), pair, glossary(item, {item.index, correction.value_or(item.index)}),
                     touched.empty() ? "" : "<p class=\"faint\">It touches " + touched + ".</p>");
}

std::string unanswered_card(const Item& item) {
  const ledger::Verdict verdict = item.result().verdict;
  if (verdict != ledger::Verdict::Undecided && verdict != ledger::Verdict::Undefined) return "";
  return fmt::format("<article><h4>{} {}</h4>{}</article>\n", heading(item), badge(item), account(item));
}

std::string theorem_card(const Item& item) {
  if (!item.entry().is_argued()) return "";
  const ledger::Result& result = item.result();
  std::string steps;
  for (const std::size_t index : item.entry().needs) {
    const Item step = item.other(index);
    steps += fmt::format("<li><a href=\"#{}\">{}</a> {}</li>\n", step.anchor(), heading(step), badge(step));
  }
  std::string ending;
  if (!result.broken.empty()) {
    ending += fmt::format("<p>Broken by {}. <b>{}</b></p>", links(item, result.broken),
                          result.restored         ? "The corrections restore it."
                          : result.reason.empty() ? "No checked correction restores it."
                                                  : "It is not restored, as " + escape_markup(result.reason) + ".");
  }
  if (result.weakest && item.other(*result.weakest).result().evidence != ledger::Evidence::Formal) {
    ending += fmt::format("<p class=\"faint\">Weakest step: {}, {}.</p>", links(item, {*result.weakest}),
                          to_string(*item.other(*result.weakest).result().evidence));
  }
  return fmt::format("<article><h4>{} {}</h4><ul class=\"steps\">{}</ul>{}</article>\n", heading(item), badge(item),
                     steps, ending);
}

std::string constant_cell(const Expr& constant) {
  if (constant.is(Kind::Number)) return inline_math(to_latex(constant));
  return fmt::format(
      "{} <span class=\"faint\">≈&nbsp;{}</span>",
      inline_math(to_latex(constant.is(Kind::Named) && constant.args().empty() ? unfold(constant) : constant)),
      Value(constant).decimal(6));
}

std::string constant_row(const Item& item) {
  const std::optional<ledger::Constant>& constant = item.entry().constant;
  if (!constant) return "";
  return fmt::format("<tr><td><a href=\"#{}\">{}</a>: {} {}</td><td>{}</td><td>{}</td></tr>\n", item.anchor(),
                     escape_markup(item.entry().source), escape_markup(constant->name), badge(item),
                     constant_cell(constant->printed), constant_cell(constant->best));
}

std::string entry_row(const Item& item) {
  const ledger::Entry& entry = item.entry();
  const std::string needs = entry.needs.empty() ? "" : "<p>Needs " + links(item, entry.needs) + ".</p>";
  return fmt::format("<details id=\"{}\"><summary>{} {} <code>{}</code></summary>{}{}{}</details>\n", item.anchor(),
                     badge(item), heading(item), escape_markup(entry.id), account(item), glossary(item, {item.index}),
                     needs);
}

/// For each paper that has any: its entries' markup, put into `frame`.
std::string by_paper(const Ledgers& ledgers, std::string (*markup)(const Item&), std::string_view frame = "{}") {
  std::string html;
  for (std::size_t paper = 0; paper < ledgers.size(); ++paper) {
    std::string items;
    for (std::size_t index = 0; index < ledgers[paper].results.size(); ++index) {
      checkpoint();
      if (ledgers[paper].results[index].asked) items += markup({&ledgers[paper], paper, index});
    }
    if (items.empty()) continue;
    if (ledgers.size() > 1) html += fmt::format("<h3>{}</h3>\n", title_of(ledgers[paper].ledger));
    html += fmt::format(fmt::runtime(frame), items);
  }
  return html;
}

std::string remarks_markup(const Ledgers& ledgers) {
  std::string html;
  for (const ledger::Verified& verified : ledgers) {
    for (const ledger::Remark& remark : verified.ledger.remarks) {
      html += fmt::format("<article><h4>{}</h4><p class=\"faint\">{}</p>{}</article>\n", escape_markup(remark.source),
                          title_of(verified.ledger), paragraph(remark.note));
    }
  }
  return html.empty() ? ""
                      : "<p>Nothing computes these, so they have no verdict.</p><div class=\"grid\">" + html + "</div>";
}

std::string instances_markup(const Ledgers& ledgers) {
  std::string html;
  for (const ledger::Verified& verified : ledgers) {
    for (const std::string& sentence : instances_used(verified.ledger, verified.ledger.steps_first()))
      html += paragraph(sentence);
  }
  return html;
}

std::string figures_markup(const std::vector<Figure>& figures) {
  std::string html;
  for (const Figure& figure : figures) {
    std::string svg = to_svg(figure.plot);
    svg.erase(0, svg.find("<svg"));
    // gnuplot gives its markers and patterns the same ids in every picture.
    for (const std::string before : {"id='", "id=\"", "href='#", "url(#"}) {
      boost::replace_all(svg, before, before + figure.name + "-");
    }
    html += fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n", svg, escape_markup(figure.caption));
  }
  return html.empty() ? "" : "<div class=\"grid\">" + html + "</div>";
}

std::string evidence_markup() {
  using enum ledger::Evidence;
  std::string html;
  for (const ledger::Evidence evidence : {Formal, Exact, Finite, Sampled, Argued, Cited}) {
    html += fmt::format("<li><b>{}</b>: {}.</li>\n", to_string(evidence), escape_markup(meaning(evidence)));
  }
  return "<ul>" + html + "</ul>";
}

}  // namespace

std::string to_html(const Ledgers& verified, const std::vector<Figure>& figures) {
  const Ledgers ledgers = with_readable_prose(verified);
  const std::string errata =
      by_paper(ledgers, erratum_link, "<ul class=\"index\">{}</ul>") + by_paper(ledgers, erratum_card);
  const std::vector<std::pair<std::string, std::string>> parts{
      {"Errors", errata.empty() ? paragraph("No entry is refuted or contradicted.") : errata},
      {"Without an answer", by_paper(ledgers, unanswered_card)},
      {"Found by reading", remarks_markup(ledgers)},
      {"Theorems and their steps", by_paper(ledgers, theorem_card, "<div class=\"columns\">{}</div>")},
      {"Constants", by_paper(ledgers, constant_row,
                             "<div class=\"scroll\"><table><tr><th>Constant</th><th>Printed</th><th>Best shown</th>"
                             "</tr>{}</table></div>")},
      {"Instances", instances_markup(ledgers)},
      {"Pictures", figures_markup(figures)},
      {"Every entry", by_paper(ledgers, entry_row)},
      {"What the evidence means", evidence_markup()}};
  std::string contents, sections;
  for (const auto& [name, html] : parts) {
    if (html.empty()) continue;
    const std::string anchor = boost::replace_all_copy(name, " ", "-");
    contents += fmt::format("<a href=\"#{}\">{}</a>", anchor, name);
    sections += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", anchor, name, html);
  }
  const std::string title =
      ledgers.size() == 1 ? title_of(ledgers[0].ledger) : fmt::format("What holds in {} papers", ledgers.size());
  return fmt::format(fmt::runtime(kPage), fmt::arg("title", title), fmt::arg("style", page_style()),
                     fmt::arg("count", to_string(tally(ledgers))), fmt::arg("contents", contents),
                     fmt::arg("sections", sections), fmt::arg("script", page_script()));
}

}  // namespace regret::report
