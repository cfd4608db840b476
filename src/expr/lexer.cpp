#include "regretcheck/expr/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "regretcheck/support/error.hpp"
#include "regretcheck/support/utf8.hpp"

namespace regret {
namespace {

struct Spelling {
  std::string_view typed, plain;  ///< `plain` is empty for a space
};

// Longer spellings come before their prefixes.
constexpr auto kSpellings = std::to_array<Spelling>({
    {"**", "^"}, {"<=", "<="},   {">=", ">="},   {"==", "=="},   {"!=", "!="},   {"->", "->"},   {"≤", "<="},
    {"⩽", "<="}, {"≥", ">="},    {"⩾", ">="},    {"≠", "!="},    {"→", "->"},    {"⇒", "->"},    {"−", "-"},
    {"–", "-"},  {"·", "*"},     {"⋅", "*"},     {"×", "*"},     {"∗", "*"},     {"÷", "/"},     {"∞", "inf"},
    {"√", "√"},  {"⌊", "⌊"},     {"⌋", "⌋"},     {"⌈", "⌈"},     {"⌉", "⌉"},     {"∣", "|"},     {"∀", "forall"},
    {"∈", "in"}, {"\u00a0", ""}, {"\u2009", ""}, {"\u202f", ""}, {"\u200b", ""}, {"\ufeff", ""},
});

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// The bytes of the letter that `text` starts with: Latin, Greek, the micro sign or an underscore. Otherwise 0.
std::size_t letter_size(std::string_view text) {
  if (text.empty()) return 0;
  const char c = text[0];
  if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_') return 1;
  const std::string_view two = text.substr(0, 2);
  if (two.size() < 2 || !is_continuation(two[1])) return 0;
  return (two >= "Α" && two <= "ϵ") || two == "µ" ? 2 : 0;
}

std::size_t name_size(std::string_view text) {
  std::size_t size = letter_size(text);
  while (size > 0 && size < text.size()) {
    const std::size_t more = is_digit(text[size]) || text[size] == '\'' ? 1 : letter_size(text.substr(size));
    if (more == 0) break;
    size += more;
  }
  return size;
}

// The bytes of the raised integer that `text` starts with, such as ⁻¹², and its plain spelling.
std::pair<std::size_t, std::string> superscript(std::string_view text) {
  constexpr std::array<std::string_view, 10> kDigits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  constexpr std::string_view kMinus = "⁻";
  std::size_t size = text.starts_with(kMinus) ? kMinus.size() : 0;
  std::string plain = size > 0 ? "-" : "";
  while (true) {
    const auto* digit =
        std::ranges::find_if(kDigits, [&](std::string_view d) { return text.substr(size).starts_with(d); });
    if (digit == kDigits.end()) return {plain == "-" ? 0 : size, plain};
    plain += static_cast<char>('0' + (digit - kDigits.begin()));
    size += digit->size();
  }
}

// Reads the number that `text` starts with, if any, into `plain`, and returns its bytes.
std::size_t read_number(std::string_view text, std::string& plain) {
  const auto after_digits = [&](std::size_t from) {
    return std::min(text.find_first_not_of("0123456789", from), text.size());
  };
  std::size_t size = after_digits(0);
  if (text.substr(size).starts_with('.')) size = after_digits(size + 1);
  plain = text.substr(0, size);
  if (plain.empty() || plain == ".") return 0;
  for (const std::string_view marker : {"e", "e+", "e-", "e−", "E", "E+", "E-", "E−"}) {
    const std::size_t from = size + marker.size();
    if (!text.substr(size).starts_with(marker) || after_digits(from) == from) continue;
    plain += marker.size() == 1 || marker[1] == '+' ? "e" : "e-";
    plain += text.substr(from, after_digits(from) - from);
    return after_digits(from);
  }
  return size;
}

}  // namespace

std::vector<Token> tokenize(const Source& source) {
  using enum Token::Type;
  if (source.text.size() > kMaxTextBytes) {
    throw TooLarge(point_at(source, 0, fmt::format("longer than the limit of {} MiB", kMaxTextBytes >> 20)));
  }
  std::vector<Token> tokens;
  for (std::size_t at = 0, size = 0; at < source.text.size(); at += size) {
    const std::string_view rest = std::string_view(source.text).substr(at);
    std::string digits;
    if (std::string_view(" \t\r\n").find(rest[0]) != std::string_view::npos) {
      size = 1;
    } else if (size = read_number(rest, digits); size > 0) {
      tokens.push_back({Number, digits, at});
    } else if (size = name_size(rest); size > 0) {
      const std::string_view name = rest.substr(0, size);
      tokens.push_back({Name, std::string(name == "π" ? "pi" : name), at});
    } else if (const auto* spelling =
                   std::ranges::find_if(kSpellings, [&](const Spelling& s) { return rest.starts_with(s.typed); });
               spelling != kSpellings.end()) {
      size = spelling->typed.size();
      if (!spelling->plain.empty())
        tokens.push_back({letter_size(spelling->plain) > 0 ? Name : Sign, std::string(spelling->plain), at});
    } else if (const auto [bytes, exponent] = superscript(rest); bytes > 0) {
      size = bytes;
      tokens.push_back({Sign, "^", at});
      if (exponent.starts_with('-')) tokens.push_back({Sign, "-", at});
      tokens.push_back({Number, exponent.substr(exponent.starts_with('-') ? 1 : 0), at});
    } else if (std::string_view("+-*/^()[],:<>=|!.").find(rest[0]) != std::string_view::npos) {
      size = 1;
      tokens.push_back({Sign, std::string(1, rest[0]), at});
    } else {
      const std::string_view character(rest.begin(), std::find_if_not(rest.begin() + 1, rest.end(), is_continuation));
      throw InputError(point_at(source, at, fmt::format("{:?} is not part of the language", character.substr(0, 4))));
    }
  }
  tokens.push_back({End, "", source.text.size()});
  return tokens;
}

std::string point_at(const Source& source, std::size_t offset, const std::string& message) {
  constexpr std::size_t kReach = 60;  // of the line, on each side
  const std::string_view text = source.text;
  const std::string_view before = text.substr(0, offset);
  const std::size_t start = before.rfind('\n') + 1;
  const long lines = std::ranges::count(before, '\n');
  const long column = count_characters(before.substr(start)) + (lines == 0 ? source.column : 1);
  std::string place = source.origin;
  if (source.line > 0) {
    place += fmt::format(":{}:{}", source.line + lines, column);
  } else {
    place += fmt::format("{}{}column {}", place.empty() ? "" : ", ",
                         lines > 0 ? fmt::format("line {}, ", lines + 1) : "", column);
  }
  std::size_t from = std::max(start, offset - std::min(offset, kReach));
  std::size_t to = std::min({text.find_first_of("\r\n", offset), offset + kReach, text.size()});
  while (from < offset && is_continuation(text[from])) ++from;
  while (to > offset && to < text.size() && is_continuation(text[to])) --to;
  std::string shown(text.substr(from, to - from));
  std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return fmt::format("{}: {}\n  {}\n  {}^", place, message, shown,
                     std::string(count_characters(text.substr(from, offset - from)), ' '));
}

}  // namespace regret
