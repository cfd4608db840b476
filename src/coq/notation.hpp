// Expressions and formulas in Coq's syntax, under the user's names.
#pragma once

#include "regretcheck/coq/formula.hpp"
#include "regretcheck/coq/script.hpp"

namespace regret::coq {

/// A whole exponent up to this is written x ^ n; any other, `power x y`.
inline constexpr long kMaxPlainExponent = 4000;
bool is_plain_power(const Expr& e);

/// The names of one file. A user's name is kept, but gets an underscore if Coq, the prelude or another name has it.
/// Names such as x'12 are the proof's own.
class Notation {
 public:
  /// Terms to write as the given identifiers. A key d^-1 also serves x/d and d^-n.
  using Aliases = std::map<Expr, std::string>;

  /// `integers` are the free variables of type Z.
  std::string term(const Expr& e, const std::set<std::string>& integers = {}, const Aliases& aliases = {});
  /// The same, in parentheses if it needs them to be an argument.
  std::string argument(const Expr& e, const std::set<std::string>& integers = {}, const Aliases& aliases = {});
  std::string formula(const Formula& formula, const std::set<std::string>& integers = {}, const Aliases& aliases = {});

  std::string variable(const std::string& name);
  /// The name of a definition, or of the proposition that a use of it has a value. It joins `definitions()`.
  std::string name_of(const std::shared_ptr<const Definition>& definition, bool definedness = false);
  /// Coq's `Definition`s for all that was written so far, each after those it uses.
  const std::string& definitions() const { return definitions_; }
  const std::vector<std::string>& defined_names() const { return defined_names_; }

 private:
  class Printer;

  std::string unused(const std::string& wish);

  std::set<std::string> taken_;
  std::map<std::string, std::string> variables_;
  std::vector<std::tuple<std::shared_ptr<const Definition>, bool, std::string>> named_;
  std::string definitions_;
  std::vector<std::string> defined_names_;
};

/// A variable for the proof's own use, which no claim can contain.
std::string own_variable(std::size_t serial);

/// Any text as a Coq comment, with a line break after it.
std::string comment(const std::string& text);

/// A whole file: the prelude's parts that are needed, `lemmas`, the notation's definitions, and the theorem `claim`
/// under a comment. `proof` is what stands between "Proof." and "Qed.".
Script theorem(Notation& notation, const Formula& statement, const std::string& remark, const std::string& lemmas,
               const std::string& proof);

}  // namespace regret::coq
