#include "regretcheck/sim/quantities.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/suggest.hpp"

namespace regret {
namespace {

Value value_at(const std::string& place, const Expr& e) {
  try {
    return Value(e);
  } catch (const Undefined& error) {
    throw Undefined(fmt::format("{}: {}", place, error.what()));
  }
}

/// The value, if one pass in balls pins it down. That is many times quicker than the simplifying that `Value` does.
std::optional<Ball> sharp_ball(const Expr& e) {
  if (!e.is_closed() || e.contains(Kind::Named) || e.contains(Kind::Sum) || e.contains(Kind::Integral))
    return std::nullopt;
  Ball ball = enclose(e, 128);
  return ball.is_finite() && ball.accurate_bits() >= 96 ? std::optional(std::move(ball)) : std::nullopt;
}

std::optional<Rational> rational_at(const std::string& place, const Expr& e) {
  if (e.is(Kind::Number)) return e.number();
  const std::optional<Ball> ball = sharp_ball(e);
  if (const auto ends = ball && ball->is_exact() ? ball->ends() : std::nullopt) return ends->first;
  return value_at(place, e).rational();
}

}  // namespace

double rounded_value(const std::string& place, const Expr& value) {
  const std::optional<Ball> ball = sharp_ball(value);
  return ball ? ball->to_double() : value_at(place, value).to_double();
}

std::int64_t integer_within(const std::string& place, const Expr& value, std::int64_t least, std::int64_t most) {
  const std::optional<Rational> exact = rational_at(place, value);
  if (exact && is_integer(*exact) && *exact >= least && *exact <= most) return numerator(*exact).convert_to<long>();
  const std::string shown = exact && bit_size(*exact) < 80 ? to_string(*exact) : Value(value).decimal(6);
  const std::string message = fmt::format("{}: must be an integer from {} to {}, but is {}", place, least, most, shown);
  if (exact && *exact > most) throw TooLarge(message + ", which is past the limit");
  throw InputError(message);
}

double real_within(const std::string& place, const Expr& value, double least, double most) {
  const double rounded = rounded_value(place, value);
  if (std::isfinite(rounded) && rounded >= least && rounded <= most) return rounded;
  const std::string range =
      std::isinf(most) ? fmt::format("a finite double, at least {}", least) : fmt::format("from {} to {}", least, most);
  throw InputError(fmt::format("{}: must be {}, but is {}", place, range, Value(value).decimal(6)));
}

std::int64_t parse_integer(const std::string& place, const std::string& text, std::int64_t least, std::int64_t most) {
  return integer_within(place, parse_expr({text, place}), least, most);
}

std::size_t index_among(const std::string& place, const std::string& name, const std::vector<std::string>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), name);
  if (found != choices.end()) return found - choices.begin();
  throw InputError(fmt::format("{}: must be one of {}, but is '{}'{}", place, fmt::join(choices, ", "), name,
                               suggestion(name, choices)));
}

Quantities::Quantities(const Simulation& request, const std::vector<Declared>& settings,
                       const std::vector<Declared>& parameters, const Bindings& known) {
  scope_.set("T", request.horizon);
  for (const auto& [name, value] : known) scope_.set(name, value);
  std::vector<std::pair<Source, Source>> entries;
  const auto add = [&](const std::string& option, const Assignments& typed, const std::vector<Declared>& declared) {
    std::vector<std::string> names;
    for (const auto& [name, fallback] : declared) {
      names.push_back(name);
      const bool given = typed.contains(name);
      if (!given && fallback.empty()) continue;
      const std::string place = fmt::format("{} {}{}", option, name, given ? "" : " (by default " + fallback + ")");
      origins_[name] = {place, given};
      entries.emplace_back(Source(name, place), Source(given ? typed.at(name) : fallback, place));
    }
    for (const auto& entry : typed) {
      if (std::find(names.begin(), names.end(), entry.first) != names.end()) continue;
      const std::string known_names = names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "));
      const std::string message =
          fmt::format("{} {}: no such name here; there are: {}", option, entry.first, known_names);
      if (option == "--param") throw UnknownParameter(message, entry.first);
      throw InputError(message);
    }
  };
  add("--param", request.parameters, parameters);
  add("--set", request.settings, settings);
  scope_.define(entries);
}

bool Quantities::given(const std::string& name) const { return origins_.contains(name) && origins_.at(name).given; }

std::string Quantities::place(const std::string& name) const {
  return origins_.contains(name) ? origins_.at(name).place : name;
}

Expr Quantities::expr(const std::string& text) const { return expand(parse_expr(text, scope_)); }

double Quantities::real(const std::string& name, double least, double most) const {
  return real_within(place(name), expr(name), least, most);
}

std::int64_t Quantities::integer(const std::string& name, std::int64_t least, std::int64_t most) const {
  return integer_within(place(name), expr(name), least, most);
}

double Quantities::evaluate(const std::string& text) const { return rounded_value(place(text), expr(text)); }

bool Quantities::holds(const std::string& condition) const { return regret::holds(parse_cond(condition, scope_)); }

}  // namespace regret
