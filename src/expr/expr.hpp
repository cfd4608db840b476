// Expressions of the claim language: immutable trees with shared nodes, so that equal trees are one pointer.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "regretcheck/exact/rational.hpp"

namespace regret {

enum class Kind {
  Number,    ///< `number()`
  Symbol,    ///< `name()`
  Pi,        ///< the constant; e is exp(1)
  Add,       ///< two or more terms; a - b is a + (-b)
  Neg,       ///< one operand
  Mul,       ///< two or more factors
  Div,       ///< numerator, denominator
  Pow,       ///< base, exponent
  Call,      ///< `function()` of the arguments
  Sum,       ///< from, to, body; `name()` is bound in the body
  Integral,  ///< likewise
  Named,     ///< `definition()` of the arguments: a `[let]` entry, log2, or an instance's gft(...)
};

/// The primitive functions; functions.hpp describes each. `Step` is 1 from 0 upwards, and 0 below. The rows of
/// exact/special.cpp are numbered on from `FirstSpecial`.
enum class Function { Ln, Exp, Sqrt, Abs, Floor, Ceil, Min, Max, Phi, Kl, Factorial, Binomial, Step, FirstSpecial };

struct Definition;

inline constexpr std::size_t kMaxDepth = 1000;
inline constexpr std::size_t kMaxNodes = 5'000'000;

/// Building an expression deeper than `kMaxDepth`, or with more than `kMaxNodes` written out, throws `TooLarge`.
/// The static functions build exactly the node asked for. Expressions may be shared between threads.
class Expr {
 public:
  Expr();  ///< zero
  Expr(int value);
  Expr(long value);
  Expr(const Integer& value);
  Expr(const Rational& value);
  Expr(double) = delete;

  static Expr symbol(std::string name);
  static Expr pi();
  static Expr node(Kind kind, std::vector<Expr> args);
  static Expr call(Function function, std::vector<Expr> args);
  static Expr binding(Kind kind, std::string variable, Expr from, Expr to, Expr body);
  static Expr named(std::shared_ptr<const Definition> definition, std::vector<Expr> args);
  /// The same node over other operands.
  Expr with(std::vector<Expr> args) const;

  Kind kind() const;
  const Rational& number() const;
  const std::string& name() const;
  Function function() const;
  const std::shared_ptr<const Definition>& definition() const;
  const std::vector<Expr>& args() const;
  const Expr& operator[](std::size_t index) const { return args()[index]; }

  bool is(Kind k) const { return kind() == k; }
  bool is(Function f) const { return is(Kind::Call) && function() == f; }
  bool is_zero() const;
  /// The free variables, sorted.
  const std::vector<std::string>& symbols() const;
  bool is_closed() const { return symbols().empty(); }
  bool depends_on(const std::string& name) const;
  /// Whether such a node occurs, here or in the body of a definition used here.
  bool contains(Kind kind) const;
  bool contains(Function function) const;
  /// The number of nodes when written out, definitions included.
  std::size_t size() const;
  /// Depends on the structure alone, so it is the same in every run.
  std::size_t hash() const;

  /// The same tree. Equality of values is `compare` in algebra/value.hpp.
  bool operator==(const Expr& other) const { return node_ == other.node_; }
  /// An arbitrary order that is the same in every run.
  bool operator<(const Expr& other) const;

  struct Node;

 private:
  explicit Expr(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
  static Expr intern(Node node);

  std::shared_ptr<const Node> node_;
};

// These fold rational operands and drop neutral ones. 0 * x is 0, so they assume that their operands are defined.
Expr operator-(const Expr& x);
Expr operator+(const Expr& x, const Expr& y);
Expr operator-(const Expr& x, const Expr& y);
Expr operator*(const Expr& x, const Expr& y);
Expr operator/(const Expr& x, const Expr& y);
Expr add(const std::vector<Expr>& terms);
Expr multiply(const std::vector<Expr>& factors);
Expr pow(const Expr& base, const Expr& exponent);
Expr ln(const Expr& x);
Expr exp(const Expr& x);
Expr sqrt(const Expr& x);
Expr abs(const Expr& x);
Expr floor(const Expr& x);
Expr ceil(const Expr& x);
Expr step(const Expr& x);
Expr min(const Expr& x, const Expr& y);
Expr max(const Expr& x, const Expr& y);
Expr normal_cdf(const Expr& x);
Expr integral(std::string variable, Expr from, Expr to, Expr body);

using Bindings = std::map<std::string, Expr>;

/// Replaces free variables, all at once, renaming bound ones that would capture. Nothing is folded.
Expr substitute(const Expr& e, const Bindings& values);
/// Replaces every occurrence of `term` in which no variable of it is bound.
Expr replace(const Expr& e, const Expr& term, const Expr& by);
/// The body of a `Named` node, on its arguments.
Expr unfold(const Expr& named);
/// `e` with every definition unfolded.
Expr expand(const Expr& e);
/// The distinct subterms, operands before what uses them. Bodies of sums, integrals and definitions are not entered.
std::vector<Expr> subterms(const Expr& e);

}  // namespace regret

template <>
struct std::hash<regret::Expr> {
  std::size_t operator()(const regret::Expr& e) const { return e.hash(); }
};
