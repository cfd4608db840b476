#include "regretcheck/trade/distribution/draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/toml_source.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/support/suggest.hpp"

namespace regret::trade {
namespace {

const std::vector<Toml>& let_entries(const Toml& file) {
  static const std::vector<Toml> none;
  const Toml* table = file.find("let");
  return table != nullptr ? table->entries() : none;
}

Scope scope_of(const Toml& file, const Settings& settings, const Bindings& values) {
  Scope scope;
  scope.declare(kSeller);
  scope.declare(kBuyer);
  for (const auto& [name, value] : values) scope.set(name, value);
  std::vector<std::pair<Source, Source>> entries;
  for (const Toml& entry : let_entries(file)) {
    if (entry.key() == kSeller || entry.key() == kBuyer) {
      throw entry.error(fmt::format("{} is a valuation, so [let] cannot define it; choose another name", entry.key()));
    }
    if (values.contains(entry.key())) continue;
    const auto setting = std::ranges::find(settings, entry.key(), &Settings::value_type::first);
    entries.emplace_back(key_source_of(entry), setting != settings.end() ? setting->second : source_of(entry));
  }
  scope.define(entries);
  return scope;
}

bool has_valuations(const Expr& e) { return e.depends_on(kSeller) || e.depends_on(kBuyer); }

class PartReader {
 public:
  explicit PartReader(const Scope& scope) : scope_(scope) {}

  Draft::Part operator()(const Toml& table) {
    static const std::vector<std::string> keys{"seller", "buyer", "density", "mass"};
    table.allow_keys(keys);
    const Toml *mass = table.find("mass"), *density = table.find("density");
    if ((mass == nullptr) == (density == nullptr)) {
      throw table.error(
          fmt::format("a piece needs either 'density' or 'mass', but has {}", mass == nullptr ? "neither" : "both"));
    }
    const Toml &seller = table.at("seller"), &buyer = table.at("buyer");
    for (const Toml* side : {&seller, &buyer}) {
      if (density == nullptr || side->is(Toml::Type::Array)) continue;
      throw side->error(
          fmt::format("a density needs a range [from, to], but '{}' is the point {}; a segment or a point takes 'mass'",
                      side->key(), side->expression()));
    }
    return {range(seller), range(buyer), mass != nullptr ? constant(*mass) : formula(*density), mass != nullptr,
            &table};
  }

 private:
  // A histogram repeats each end many times.
  const Expr& formula(const Toml& value) {
    const auto known = parsed_.find(value.expression());
    if (known != parsed_.end()) return known->second;
    return parsed_.emplace(value.expression(), parse_expr(source_of(value), scope_)).first->second;
  }

  const Expr& constant(const Toml& value) {
    const Expr& e = formula(value);
    if (has_valuations(e))
      throw value.error(fmt::format("'{}' may not depend on s or b, but is {}", value.key(), value.expression()));
    return e;
  }

  Range range(const Toml& value) {
    if (!value.is(Toml::Type::Array)) return {constant(value), constant(value)};
    if (value.array().size() != 2) {
      throw value.error(fmt::format("'{}' must be a point or a range [from, to], but has {} entries", value.key(),
                                    value.array().size()));
    }
    return {constant(value.array()[0]), constant(value.array()[1])};
  }

  const Scope& scope_;
  std::unordered_map<std::string_view, Expr> parsed_;
};

}  // namespace

Piece Draft::Part::piece() const {
  return {seller, buyer, is_mass ? amount / (seller.length() * buyer.length()) : amount, amount_entry().place()};
}

std::vector<std::string> builtin_instances() {
  std::vector<std::string> names;
  for (const auto& [path, text] : builtin_files()) {
    if (path.starts_with("instances/")) names.push_back(std::filesystem::path(path).stem().string());
  }
  return names;
}

Toml open_instance(const std::string& name_or_path) {
  const auto builtin = builtin_files().find("instances/" + name_or_path + ".toml");
  if (builtin != builtin_files().end()) return Toml::parse(builtin->second, name_or_path);
  if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
    throw InputError(fmt::format("{}: no such file or built-in instance{} (the built-in ones are {})", name_or_path,
                                 suggestion(name_or_path, builtin_instances()), fmt::join(builtin_instances(), ", ")));
  }
  return Toml::read(name_or_path);
}

std::vector<std::string> setting_names(const Toml& file) {
  std::vector<std::string> names;
  for (const Toml& entry : let_entries(file)) {
    if (entry.key().find('(') == std::string::npos) names.push_back(entry.key());
  }
  return names;
}

void require_setting(const std::string& name, const std::vector<std::string>& known, const std::string& owner) {
  if (std::ranges::find(known, name) != known.end()) return;
  throw InputError(fmt::format("{} has no setting '{}'{} ({})", owner, name, suggestion(name, known),
                               known.empty() ? "it has none" : fmt::format("it has {}", fmt::join(known, ", "))));
}

Draft read_draft(const Toml& file, const Settings& settings, const Bindings& values) {
  file.allow_keys({"normalize", "requires", "let", "piece"});
  const Scope scope = scope_of(file, settings, values);
  Draft draft{.file = &file};
  if (const Toml* normalize = file.find("normalize")) draft.normalize = normalize->boolean();
  if (const Toml* requirement = file.find("requires")) {
    requirement->string();
    draft.requirement = parse_cond(source_of(*requirement), scope);
    for (const Cond& part : comparisons(draft.requirement)) {
      if (has_valuations(part.left) || has_valuations(part.right))
        throw requirement->error("'requires' may not depend on s or b");
    }
  }
  for (const std::string& name : setting_names(file)) {
    if (name == "normalize" || name == "requires") {
      throw file.at("let").at(name).error(fmt::format("'{}' must come before [let], at the top of the file", name));
    }
    if (const Expr value = parse_expr(name, scope); !has_valuations(value)) draft.settings.emplace(name, value);
  }
  const Toml* pieces = file.find("piece");
  if (pieces == nullptr || pieces->array().empty())
    throw file.error("an instance needs at least one [[piece]], but has none");
  PartReader read_part(scope);
  for (const Toml& table : pieces->array()) {
    checkpoint();
    draft.parts.push_back(read_part(table));
  }
  return draft;
}

}  // namespace regret::trade
