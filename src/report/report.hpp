// What `report` writes: a page that needs no network, or the errata as a LaTeX table.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/ledger/verify.hpp"
#include "regretcheck/report/figures.hpp"

namespace regret::report {

/// One HTML file: the errors, each theorem with its steps, the constants, the figures and every entry. KaTeX and its
/// fonts are copied in; throws `InputError` if they, or gnuplot for a figure, are not installed.
std::string to_html(const std::vector<ledger::Verified>& ledgers, const std::vector<Figure>& figures);

/// A longtable of errata for each ledger, to paste into a document that loads amsmath, amssymb and longtable.
std::string to_latex_table(const std::vector<ledger::Verified>& ledgers);

}  // namespace regret::report
