// Conditions, claims and definitions: the statements of the language.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "regretcheck/expr/expr.hpp"

namespace regret {

enum class Relation { Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual };

/// A comparison, or a combination of conditions read from left to right. A chain 0 < x <= 1 is an `And`.
struct Cond {
  enum class Type { Compare, And, Or, Not };

  Type type = Type::And;  ///< an `And` of nothing is true
  Relation relation = Relation::Equal;
  Expr left, right;
  std::vector<Cond> parts;

  static Cond compare(Expr left, Relation relation, Expr right);
  static Cond all(std::vector<Cond> parts);
  static Cond any(std::vector<Cond> parts);
  static Cond negation(Cond part);

  bool is_trivial() const { return type == Type::And && parts.empty(); }
  bool operator==(const Cond&) const = default;
};

/// One variable's range. A missing end is infinite.
struct Binder {
  std::string name;
  bool integer = false;
  std::optional<Expr> lower, upper;
  bool lower_open = false, upper_open = false;

  bool operator==(const Binder&) const = default;
};

/// forall binders: hypothesis -> conclusion.
struct Claim {
  std::vector<Binder> binders;
  Cond hypothesis, conclusion;

  bool operator==(const Claim&) const = default;
};

/// What a `Named` node stands for. The body and the requirement have no free variables but the parameters.
struct Definition {
  std::string name;
  std::vector<std::string> parameters;
  Expr body;
  /// The node is undefined where this fails.
  Cond requirement;
  /// How to print a use, with {0}, {1}, ... for the arguments: "gft(perturbed(v = {0}, eps = {1}), {2})". Empty for
  /// plain `name` or `name(arguments)`.
  std::string notation;

  bool operator==(const Definition&) const = default;
};

/// The parameters of a `Named` node's definition, bound to its arguments.
Bindings arguments_of(const Expr& named);

/// The relation that holds exactly when this one fails.
Relation negated(Relation relation);
/// Whether `left relation right` holds when left - right has this sign.
bool holds(Relation relation, int sign);

/// The comparisons in a condition, from left to right.
std::vector<Cond> comparisons(const Cond& cond);
/// That the variable lies in its range.
Cond range_of(const Binder& binder);
/// The ranges, the hypothesis and the conclusion together, for a search through all that a claim mentions.
Cond all_parts(const Claim& claim);
/// The same condition with `image` applied to both sides of each comparison.
Cond transform(const Cond& cond, const std::function<Expr(const Expr&)>& image);
Cond substitute(const Cond& cond, const Bindings& values);
/// Replaces free variables by closed values.
Claim substitute(const Claim& claim, const Bindings& values);

}  // namespace regret
