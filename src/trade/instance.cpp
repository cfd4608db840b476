#include "regretcheck/trade/instance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "regretcheck/trade/distribution/draft.hpp"

namespace regret::trade {
namespace {

std::vector<Instance> instances_of(const std::vector<Toml>& files, const Settings& settings) {
  std::vector<std::string> known, owners;
  for (const Toml& file : files) {
    owners.push_back(file.origin());
    for (const std::string& name : setting_names(file)) {
      if (std::ranges::find(known, name) == known.end()) known.push_back(name);
    }
  }
  for (const auto& [name, text] : settings) require_setting(name, known, fmt::format("{}", fmt::join(owners, " or ")));
  std::vector<Instance> instances;
  instances.reserve(files.size());
  for (const Toml& file : files) instances.push_back(checked(read_draft(file, settings)).first);
  return instances;
}

}  // namespace

std::vector<Instance> load_instances(const std::vector<std::string>& names_or_paths, const Settings& settings) {
  std::vector<Toml> files;
  files.reserve(names_or_paths.size());
  for (const std::string& name : names_or_paths) files.push_back(open_instance(name));
  return instances_of(files, settings);
}

Instance load_instance(const std::string& name_or_path, const Settings& settings) {
  return std::move(load_instances({name_or_path}, settings).front());
}

Instance parse_instance(std::string_view text, const std::string& origin, const Settings& settings) {
  return instances_of({Toml::parse(text, origin)}, settings).front();
}

Instance mixture(const std::vector<std::pair<Rational, Instance>>& weighted) {
  Rational total = 0;
  for (const auto& [weight, instance] : weighted) {
    if (weight < 0)
      throw InputError(fmt::format("a weight of a mixture must not be negative, but is {}", to_string(weight)));
    total += weight;
  }
  if (total == 0) throw InputError("a mixture needs a positive weight");
  Instance mixed;
  for (const auto& [weight, instance] : weighted) {
    if (weight == 0) continue;
    mixed.name += (mixed.name.empty() ? "" : " + ") + instance.name;
    for (Piece piece : instance.pieces) {
      piece.density = Expr(weight / total) * piece.density;
      mixed.pieces.push_back(std::move(piece));
    }
  }
  return mixed;
}

}  // namespace regret::trade
