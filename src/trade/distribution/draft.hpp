// An instance file as written, before it is known to be a distribution.
#pragma once

#include "regretcheck/support/toml.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

/// It points into the `Toml` that it was read from. The names of `[let]` are kept, as `Named` nodes.
struct Draft {
  struct Part {
    Range seller, buyer;
    Expr amount;
    bool is_mass = false;  ///< or a density
    const Toml* table = nullptr;

    const Toml& amount_entry() const { return table->at(is_mass ? "mass" : "density"); }
    /// With a mass turned into a density.
    Piece piece() const;
  };

  const Toml* file = nullptr;
  bool normalize = false;
  Cond requirement;
  Bindings settings;  ///< the entries of `[let]` that are plain values
  std::vector<Part> parts;
};

/// A built-in instance, or else a file.
Toml open_instance(const std::string& name_or_path);
/// The entries of `[let]` that a setting may replace.
std::vector<std::string> setting_names(const Toml& file);
/// Throws an `InputError`, which lists the settings, if `name` is not among them.
void require_setting(const std::string& name, const std::vector<std::string>& known, const std::string& owner);

/// Entries of `[let]` are replaced by text in `settings`, which may use other entries, and by the `values` given.
Draft read_draft(const Toml& file, const Settings& settings, const Bindings& values = {});

/// Checks that a draft with closed settings is a distribution. Also gives the mass by which it was divided.
std::pair<Instance, Expr> checked(const Draft& draft);

}  // namespace regret::trade
