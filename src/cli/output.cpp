#include "regretcheck/cli/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/utf8.hpp"

namespace regret::cli {

std::string paint(const std::string& text, Colour colour) {
  static const bool coloured = [] {
    const char* refusal = std::getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0');
  }();
  if (!coloured || colour == Colour::Plain) return text;
  return fmt::format("\033[{}m{}\033[0m", std::array{0, 32, 31, 33, 2, 1}[static_cast<std::size_t>(colour)], text);
}

void print_table(const std::vector<std::vector<Cell>>& rows, const std::string& indent) {
  std::vector<long> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], count_characters(row[i].text));
  }
  for (const auto& row : rows) {
    std::string line = indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += paint(row[i].text, row[i].colour);
      if (i + 1 < row.size()) line.append(widths[i] - count_characters(row[i].text) + 2, ' ');
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void print_json(const Json& document) {
  fmt::print("{}\n", document.dump(2, ' ', false, Json::error_handler_t::replace));
}

std::string describe(const Value& value, long digits) {
  constexpr std::size_t kLongestShown = 200;
  const std::optional<Expr> exact = value.exact();
  std::string formula = exact ? to_string(*exact) : "";
  if (value.rational() && is_integer(*value.rational()) &&
      formula.size() <= std::max<std::size_t>(kLongestShown, digits))
    return formula;
  return formula.empty() || formula.size() > kLongestShown ? value.decimal(digits)
                                                           : formula + " = " + value.decimal(digits);
}

ProgressBar::~ProgressBar() {
  if (shown_) std::fputs("\r\033[K", stderr);
}

Progress ProgressBar::callback() {
  if (isatty(STDERR_FILENO) == 0) return [](double) {};
  return [this](double done) {
    constexpr int kWidth = 30;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(100);
    shown_ = true;
    done = std::clamp(done, 0.0, 1.0);
    fmt::print(stderr, "\r{} [{:<{}}] {:3.0f}%", label_, std::string(static_cast<int>(done * kWidth), '#'), kWidth,
               100 * done);
  };
}

}  // namespace regret::cli
