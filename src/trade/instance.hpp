// A distribution of the seller's valuation s and the buyer's valuation b on the unit square.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "regretcheck/expr/scope.hpp"

namespace regret::trade {

/// The variables of a density.
inline constexpr const char* kSeller = "s";
inline constexpr const char* kBuyer = "b";

/// The valuations from one end to the other, ends included.
struct Range {
  Expr from, to;

  bool is_point() const { return from == to; }
  /// A point counts 1.
  Expr length() const { return is_point() ? 1 : to - from; }
};

/// A rectangle, a segment (one range is a point) or an atom (both are).
struct Piece {
  Range seller, buyer;
  /// Mass per unit of area, in s and b, on a rectangle. Constant on the others: mass per unit of length, or the mass.
  Expr density;
  std::string place;  ///< "file:line:column"

  bool is_rectangle() const { return !seller.is_point() && !buyer.is_point(); }
};

/// Pieces add up. They may overlap and be negative, but their sum is nowhere negative and has mass 1. The functions
/// here check that; the ends of ranges are then closed and simplified, with from < to unless the range is a point.
struct Instance {
  std::string name;
  std::vector<Piece> pieces;
};

/// Replacements for entries of `[let]`, as in `--set NAME=EXPR`.
using Settings = std::vector<std::pair<std::string, Source>>;

/// "base", "blue", "perturbed", "red", "uniform".
std::vector<std::string> builtin_instances();

/// A built-in instance or a file. Throws `InputError`, naming the place and the value, if it is not a distribution or
/// has no such setting, and `Undecided` if that cannot be told.
Instance load_instance(const std::string& name_or_path, const Settings& settings = {});
/// Each setting goes to the instances that have it, and it is an error if none does.
std::vector<Instance> load_instances(const std::vector<std::string>& names_or_paths, const Settings& settings = {});
/// From the text of a file, which errors call `origin`.
Instance parse_instance(std::string_view text, const std::string& origin, const Settings& settings = {});

/// Draws an instance with probability proportional to its weight, and then valuations from it.
Instance mixture(const std::vector<std::pair<Rational, Instance>>& weighted);

}  // namespace regret::trade
