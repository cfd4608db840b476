// What the page carries inside it, so that it needs no network.
#pragma once

#include <string>

namespace regret::report {

/// The page's own style, KaTeX's, and KaTeX's fonts.
std::string page_style();
/// KaTeX, and the script that typesets each element of class "math".
std::string page_script();

}  // namespace regret::report
