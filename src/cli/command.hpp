// A command is data: its options, its example and a function. Each file of commands/ adds its own.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "regretcheck/expr/scope.hpp"

namespace regret::cli {

enum class Status { Done = 0, Failed = 1, BadInput = 2, Undecided = 3 };

struct Option {
  /// `Many` takes the words that follow it. `Repeated` takes one each time, so that a positional argument may follow.
  enum class Takes { Nothing, One, Many, Repeated };

  std::string name;   ///< "--price", or "CLAIM" for a positional argument
  std::string value;  ///< what the help calls its value
  std::string help;
  Takes takes = Takes::One;
  bool required = false;
};

/// What was typed, by option name. Every command has --json and --digits.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> values) : values_(std::move(values)) {}

  bool has(const std::string& name) const { return !all(name).empty(); }
  const std::vector<std::string>& all(const std::string& name) const;
  std::string text(const std::string& name, const std::string& fallback = "") const;
  /// The text, with the option as its origin, ready to parse.
  Source source(const std::string& name) const;
  /// An expression whose value must be an integer from `least` to `most`.
  std::optional<long> integer(const std::string& name, long least, long most) const;
  /// The NAME=TEXT pairs of a repeated option. A name given twice is an error.
  std::vector<std::pair<std::string, Source>> assignments(const std::string& name) const;

  /// --timeout, in seconds.
  double timeout() const;
  bool json() const { return has("--json"); }
  long digits() const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
  std::string name;  ///< "prove", or "trade gft" for one in a group
  std::string summary;
  std::string example;  ///< the arguments after "regretcheck "
  std::vector<Option> options;
  /// Library exceptions are left to `main`, which prints them and picks the status. Empty for a mere group.
  std::function<Status(const Arguments&)> run;
};

/// `const bool kAdded = add_command({...});` at file scope.
bool add_command(Command command);
const std::map<std::string, Command>& commands();

}  // namespace regret::cli
