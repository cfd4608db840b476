// Users' text, made safe to put in a page or a LaTeX file.
#pragma once

#include <string>
#include <string_view>

namespace regret::report {

/// For the text or an attribute of HTML and SVG. Control characters, which XML forbids, become spaces.
std::string escape_markup(std::string_view text);

/// For LaTeX's text mode. Greek letters and the usual mathematical signs become commands that pdflatex knows.
std::string escape_latex(std::string_view text);

/// "eta <= sqrt(T)" becomes "η ≤ √(T)".
std::string with_signs(std::string text);

/// A name of the language in LaTeX's math mode: eps_3 is \varepsilon_{3}, and c_plat is c_{\mathrm{plat}}.
std::string latex_name(std::string_view name);

}  // namespace regret::report
