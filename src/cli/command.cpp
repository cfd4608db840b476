#include "regretcheck/cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/prover/prove.hpp"
#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::cli {
namespace {

std::map<std::string, Command>& table() {
  static std::map<std::string, Command> commands;
  return commands;
}

}  // namespace

const std::vector<std::string>& Arguments::all(const std::string& name) const {
  static const std::vector<std::string> none;
  const auto found = values_.find(name);
  return found == values_.end() ? none : found->second;
}

std::string Arguments::text(const std::string& name, const std::string& fallback) const {
  return has(name) ? all(name).front() : fallback;
}

Source Arguments::source(const std::string& name) const { return {text(name), name.starts_with('-') ? name : ""}; }

std::optional<long> Arguments::integer(const std::string& name, long least, long most) const {
  if (!has(name)) return std::nullopt;
  return parse_integer(name, text(name), least, most);
}

std::vector<std::pair<std::string, Source>> Arguments::assignments(const std::string& name) const {
  std::vector<std::pair<std::string, Source>> pairs;
  for (const std::string& typed : all(name)) {
    const std::size_t equals = typed.find('=');
    const std::string key = boost::algorithm::trim_copy(typed.substr(0, equals));
    if (equals == std::string::npos || key.empty())
      throw InputError(fmt::format("{}: expected NAME=VALUE, found {}", name, typed));
    if (std::ranges::any_of(pairs, [&](const auto& pair) { return pair.first == key; })) {
      throw InputError(fmt::format("{}: {} is given twice", name, key));
    }
    pairs.emplace_back(key, Source(typed.substr(equals + 1), fmt::format("{} {}", name, key)));
  }
  return pairs;
}

double Arguments::timeout() const {
  if (!has("--timeout")) return kDefaultTimeout;
  const double seconds = Value(parse_expr(source("--timeout"))).to_double();
  if (seconds <= 0)
    throw InputError(fmt::format("--timeout: must be a positive number of seconds, not {}", text("--timeout")));
  return seconds;
}

long Arguments::digits() const { return integer("--digits", 1, kMaxDigits).value_or(kDefaultDigits); }

bool add_command(Command command) {
  const std::string name = command.name;
  return table().emplace(name, std::move(command)).second;
}

const std::map<std::string, Command>& commands() { return table(); }

}  // namespace regret::cli
