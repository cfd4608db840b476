#include "regretcheck/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "regretcheck/support/utf8.hpp"

namespace regret::report {
namespace {

using Replacements = std::map<std::string_view, std::string_view>;

/// The commands of math mode, by character.
const Replacements& math_signs() {
  static const Replacements signs{
      {"α", "alpha"}, {"β", "beta"},    {"γ", "gamma"},  {"δ", "delta"},  {"ε", "varepsilon"}, {"ϵ", "epsilon"},
      {"ζ", "zeta"},  {"η", "eta"},     {"θ", "theta"},  {"ι", "iota"},   {"κ", "kappa"},      {"λ", "lambda"},
      {"μ", "mu"},    {"ν", "nu"},      {"ξ", "xi"},     {"π", "pi"},     {"ρ", "rho"},        {"σ", "sigma"},
      {"τ", "tau"},   {"υ", "upsilon"}, {"φ", "varphi"}, {"ϕ", "phi"},    {"χ", "chi"},        {"ψ", "psi"},
      {"ω", "omega"}, {"Γ", "Gamma"},   {"Δ", "Delta"},  {"Θ", "Theta"},  {"Λ", "Lambda"},     {"Ξ", "Xi"},
      {"Π", "Pi"},    {"Σ", "Sigma"},   {"Φ", "Phi"},    {"Ψ", "Psi"},    {"Ω", "Omega"},      {"≤", "le"},
      {"≥", "ge"},    {"≠", "ne"},      {"·", "cdot"},   {"×", "times"},  {"∞", "infty"},      {"√", "surd"},
      {"∈", "in"},    {"→", "to"},      {"≈", "approx"}, {"∀", "forall"}, {"±", "pm"}};
  return signs;
}

/// Rewrites each UTF-8 character.
template <class Rewrite>
std::string rewritten(std::string_view text, Rewrite rewrite) {
  std::string result;
  while (!text.empty()) {
    std::size_t size = 1;
    while (size < text.size() && is_continuation(text[size])) ++size;
    const bool control = static_cast<unsigned char>(text[0]) < 0x20 || text[0] == 0x7F;
    result += control ? std::string(" ") : rewrite(text.substr(0, size));
    text.remove_prefix(size);
  }
  return result;
}

std::string replaced(std::string_view character, const Replacements& replacements) {
  const auto found = replacements.find(character);
  return std::string(found == replacements.end() ? character : found->second);
}

/// The Greek letter that a word is, or spells out; empty if none.
std::string_view greek_letter(std::string_view word) {
  if (word == "eps") return "ε";
  for (const auto& [character, command] : math_signs()) {
    if (character >= "Α" && character <= "ϵ" && (word == character || word == command)) return character;
  }
  return "";
}

/// A single letter, Latin or Greek, spelt out or not; empty for anything else.
std::string latex_letter(std::string_view word) {
  if (word.size() == 1 && word != "_") return std::string(word);
  const std::string_view greek = greek_letter(word);
  return greek.empty() ? "" : fmt::format("\\{}", math_signs().at(greek));
}

std::string latex_word(std::string_view word) {
  const std::string letter = latex_letter(word);
  return letter.empty() ? fmt::format("\\textrm{{{}}}", escape_latex(word)) : letter;
}

}  // namespace

std::string escape_markup(std::string_view text) {
  static const Replacements entities{{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}};
  return rewritten(text, [](std::string_view character) { return replaced(character, entities); });
}

std::string escape_latex(std::string_view text) {
  static const Replacements specials{{"\\", "\\textbackslash{}"},
                                     {"{", "\\{"},
                                     {"}", "\\}"},
                                     {"$", "\\$"},
                                     {"&", "\\&"},
                                     {"#", "\\#"},
                                     {"%", "\\%"},
                                     {"_", "\\_"},
                                     {"^", "\\textasciicircum{}"},
                                     {"~", "\\textasciitilde{}"},
                                     {"<", "$<$"},
                                     {">", "$>$"},
                                     {"|", "$|$"},
                                     {"[", "{[}"},
                                     {"−", "$-$"}};
  return rewritten(text, [](std::string_view character) {
    const auto sign = math_signs().find(character);
    return sign == math_signs().end() ? replaced(character, specials) : fmt::format("$\\{}$", sign->second);
  });
}

std::string with_signs(std::string text) {
  static const Replacements signs{{"<=", "≤"}, {">=", "≥"}, {"+-", "±"}, {"sqrt ", "√"}, {"sqrt(", "√("}};
  for (const auto& [typed, sign] : signs) boost::replace_all(text, typed, sign);
  std::string result;
  for (auto word = text.begin(); word != text.end();) {
    const auto end = std::max(
        word + 1, std::find_if(word, text.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; }));
    const std::string_view greek = greek_letter({word, end});
    result += greek.empty() ? std::string_view(word, end) : greek;
    word = end;
  }
  return result;
}

std::string latex_name(std::string_view name) {
  if (const std::size_t end = name.find_last_not_of('\'') + 1; end < name.size()) {
    return fmt::format("{{{}{}}}", latex_name(name.substr(0, end)), name.substr(end));
  }
  const std::size_t split = name.find('_');
  if (split == std::string_view::npos || split + 1 == name.size()) return latex_word(name);
  const std::string letter = latex_letter(name.substr(0, split));
  return letter.empty() ? latex_word(name) : fmt::format("{{{}_{{{}}}}}", letter, latex_word(name.substr(split + 1)));
}

}  // namespace regret::report
