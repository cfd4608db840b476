#include "regretcheck/sim/check.hpp"

#include <fmt/format.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

const Source& source_of(const CheckSettings& settings, const std::string& name) {
  if (!settings.has(name)) throw InputError(fmt::format("this check needs the setting '{}'", name));
  return settings.sources.at(name);
}

std::string place_of(const CheckSettings& settings, const std::string& name) {
  const Source& source = source_of(settings, name);
  return source.line == 0 ? name : fmt::format("{}:{}:{}: {}", source.origin, source.line, source.column, name);
}

}  // namespace

const std::string& CheckSettings::text(const std::string& name) const { return source_of(*this, name).text; }

Expr CheckSettings::expr(const std::string& name, const std::vector<std::string>& variables) const {
  Scope inner = scope;
  for (const std::string& variable : variables) inner.declare(variable);
  return parse_expr(source_of(*this, name), inner);
}

Expr CheckSettings::at(const std::string& name, const Bindings& values) const {
  std::vector<std::string> variables;
  for (const auto& entry : values) variables.push_back(entry.first);
  return substitute(expr(name, variables), values);
}

double CheckSettings::real(const std::string& name, double least, double most) const {
  return real_within(place_of(*this, name), expr(name), least, most);
}

std::int64_t CheckSettings::integer(const std::string& name, std::int64_t least, std::int64_t most) const {
  return integer_within(place_of(*this, name), expr(name), least, most);
}

const std::string& CheckSettings::choice(const std::string& name, const std::vector<std::string>& choices) const {
  index_among(place_of(*this, name), text(name), choices);
  return text(name);
}

void CheckSettings::require_a_bound() const {
  if (has("at_least") || has("at_most")) return;
  throw InputError("this check needs the setting 'at_least', 'at_most' or both");
}

}  // namespace regret
