// Coq's propositions, over expressions of the claim language.
#pragma once

#include <set>

#include "regretcheck/expr/claim.hpp"

namespace regret::coq {

struct Formula {
  enum class Type {
    Compare,    ///< terms[0] `relation` terms[1]
    Predicate,  ///< `name` applied to `terms`; the first is a function of `variable`, if there is one
    Defined,    ///< that the `Named` node terms[0] has a value: `definedness_of` its definition, on its arguments
    And,        ///< of nothing: true
    Or,         ///< of nothing: false
    Not,
    Implies,  ///< parts[0] -> parts[1]
    Forall,   ///< parts[0], for every real or `integer` value of `variable`
  };

  Type type = Type::And;
  std::vector<Expr> terms;
  std::vector<Formula> parts;
  Relation relation = Relation::Equal;
  std::string name, variable;
  bool integer = false;

  static Formula compare(Expr left, Relation relation, Expr right);
  static Formula of(const Cond& cond);
  /// Conjunctions among the parts are flattened, and one part stands for itself.
  static Formula all(std::vector<Formula> parts);
  static Formula falsity() { return {.type = Type::Or}; }
  static Formula negation(Formula part);
  /// Just the conclusion, if either is trivial.
  static Formula implication(Formula premise, Formula conclusion);
  static Formula forall(std::string variable, bool integer, Formula body);
  static Formula predicate(std::string name, std::vector<Expr> terms, std::string variable = "");

  bool is_trivial() const { return type == Type::And && parts.empty(); }
  bool operator==(const Formula&) const = default;
};

/// The free variables.
std::set<std::string> symbols_of(const Formula& formula);

/// Replaces terms as Coq would. Coq writes x^2 and x^y with different functions, so an exponent that becomes a number
/// is kept apart from a written one, as a sum of one term.
Expr replaced(const Expr& e, const std::map<Expr, Expr>& images);
Formula replaced(const Formula& formula, const std::map<Expr, Expr>& images);
/// The parameters of a `Named` node's definition, and what replaces them.
std::map<Expr, Expr> images_of_parameters(const Expr& named);
/// With every definition unfolded as Coq would.
Expr unfolded(const Expr& e);

}  // namespace regret::coq
