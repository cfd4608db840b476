// What every command prints with: colour, tables, JSON and the progress bar.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

#include "regretcheck/support/json.hpp"
#include "regretcheck/support/progress.hpp"

namespace regret {
class Value;
}

namespace regret::cli {

enum class Colour { Plain, Good, Bad, Doubt, Faint, Bold };

/// Coloured only when standard output is a terminal and NO_COLOR is unset.
std::string paint(const std::string& text, Colour colour);

struct Cell {
  std::string text;
  Colour colour = Colour::Plain;

  Cell(std::string text, Colour colour = Colour::Plain) : text(std::move(text)), colour(colour) {}
  Cell(const char* text) : text(text) {}
};

/// Prints rows with their columns aligned.
void print_table(const std::vector<std::vector<Cell>>& rows, const std::string& indent = "");
void print_json(const Json& document);
/// "13/216 = 0.060185185185185185185", or one of the two where the other adds nothing.
std::string describe(const Value& value, long digits);

/// Appears on standard error, if that is a terminal, once the work has lasted a second.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label) : label_(std::move(label)) {}
  ~ProgressBar();
  Progress callback();

 private:
  std::string label_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  bool shown_ = false;
};

}  // namespace regret::cli
