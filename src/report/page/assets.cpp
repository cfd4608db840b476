#include "regretcheck/report/page/assets.hpp"

#include <fmt/format.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret {
const EmbeddedFiles& page_files();
}

namespace regret::report {
namespace {

std::string katex_file(const std::string& name) {
  try {
    return read_file(std::filesystem::path(KATEX_DIR) / name);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} (the page needs KaTeX; on Debian: apt-get install libjs-katex)", error.what()));
  }
}

std::string base64(const std::string& bytes) {
  using namespace boost::archive::iterators;
  using Encoder = base64_from_binary<transform_width<std::string::const_iterator, 6, 8>>;
  return std::string(Encoder(bytes.begin()), Encoder(bytes.end())) + std::string((3 - bytes.size() % 3) % 3, '=');
}

/// KaTeX's style, less its links to font files.
std::string katex_rules() {
  std::string css = katex_file("katex.min.css");
  for (std::size_t at = css.find("@font-face"); at != std::string::npos; at = css.find("@font-face", at)) {
    css.erase(at, css.find('}', at) + 1 - at);
  }
  return css;
}

std::string katex_font(std::string_view family, bool italic) {
  const std::string font = katex_file(fmt::format("fonts/KaTeX_{}-{}.woff2", family, italic ? "Italic" : "Regular"));
  return fmt::format("@font-face{{font-family:KaTeX_{};font-style:{};src:url(data:font/woff2;base64,{})}}\n", family,
                     italic ? "italic" : "normal", base64(font));
}

}  // namespace

std::string page_style() {
  std::string css = katex_font("Math", true);
  for (const char* family : {"Main", "AMS", "Size1", "Size2", "Size3", "Size4"}) css += katex_font(family, false);
  return css + katex_rules() + std::string(page_files().at("page.css"));
}

std::string page_script() {
  return fmt::format("/* KaTeX: MIT licence, copyright Khan Academy and other contributors. */\n{}\n{}",
                     katex_file("katex.min.js"), page_files().at("page.js"));
}

}  // namespace regret::report
