// What is known at one place in a proof, and the ways to prove more there. The prover's `Algebra` says what is true;
// each function here finds the lemmas that say why. One that returns a `Lemma` throws `Undecided` if it finds none,
// unless it says that it returns null.
#pragma once

#include <array>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/coq/proof/lemma.hpp"
#include "regretcheck/prover/kernel/proof.hpp"

namespace regret::coq {

struct Clue {
  Fact fact;
  Lazy why;
};

/// The signs that an expression may have, and bounds on it.
struct Estimate {
  static constexpr std::size_t kLower = 0, kUpper = 1;
  struct End {
    Rational value;
    Lazy why;  ///< value <= e, or e <= value
  };

  Sign sign = Sign::Any;
  Lazy why{applied({}, "trivially")};
  std::array<std::optional<End>, 2> ends;
};

/// What the contexts of one proof share.
struct Effort {
  std::size_t variables = 0;  ///< made so far
  long cuts = 0;              ///< of ranges, so far
  std::vector<Goal> searching;
};

/// A context must not outlive the one that it was made from.
struct Context {
  explicit Context(Effort& effort) : effort(effort) {}
  /// With more facts, and more variables that are whole numbers.
  Context(Context& parent, const std::vector<Clue>& more, const std::map<std::string, Lazy>& more_whole = {});
  /// With the facts of a goal, which must follow from the parent's, in the place of those.
  Context(Context& parent, const Goal& goal);
  /// Under a new binding of the variable, with what the parent knows of the others.
  Context(Context& parent, const std::string& variable);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Keeps a fact, such as that a denominator is not 0, that the prover's goals take for granted.
  void learn(Clue clue);
  Expr new_variable() const;

  Effort& effort;
  Context* parent = nullptr;
  std::string rebound;  ///< the variable that means something else to the parent
  Algebra algebra;
  std::vector<Clue> clues;  ///< the algebra's facts, then those learnt
  std::map<std::string, Lazy> whole_variables;

  // Memory. A null lemma is an attempt that failed, or is still under way.
  std::array<std::unordered_map<Expr, Estimate>, 2> estimates, term_estimates;
  std::map<std::pair<Expr, Sign>, Lemma> shown, required;
  std::unordered_map<Expr, Lazy> laws;
};

// context.cpp

/// As `rule::Evident`, or null.
Lemma evident(Context& context, const Fact& fact);
/// A fact that is known to be true. If it is not evident, the prover's search is asked.
Lemma require(Context& context, const Fact& fact);
/// The fact, from a lemma that says at least as much of an equal expression.
Lemma restated(Context& context, const Lemma& lemma, const Fact& fact);
/// That `e` is an integer.
Lemma whole(Context& context, const Expr& e);

/// What follows both from the fact and from its opposite. `prove` is told which.
Lemma by_cases(Context& context, const Fact& fact, const std::function<Lemma(Context&, bool)>& prove);
/// forall x, [whole x ->] facts -> what `prove` proves from them.
Lemma for_every(Context& context, const std::string& x, bool is_whole, const std::vector<Fact>& facts,
                const std::function<Lemma(Context&)>& prove);

// estimates.cpp and operations.cpp

/// As `Facts::sign` and `Facts::interval`.
Estimate estimate(Context& context, const Expr& e, bool thorough = true);
/// False, if the facts contradict each other at a glance; or null.
Lemma contradiction(Context& context);

// identities.cpp and laws.cpp

/// Coq's integers are lists of bits, so it is slow to work out a larger factorial, or with a longer number.
inline constexpr int kLargestFactorial = 1200;
inline constexpr std::size_t kMostHandyBits = 1500;

/// The largest parts of `e` that are not sums, products or whole powers. x/d has the part d^-1.
std::vector<Expr> leaves(const Expr& e);
/// The value of `e` if it is made of numbers by arithmetic alone.
std::optional<Rational> rational_value(const Expr& e);
/// By linear arithmetic, over products of leaves.
Lemma linear(Formula states, std::vector<Lemma> from);
/// a = b, which the caller knows to hold by the laws of the normal form.
Lemma equal(Context& context, const Expr& a, const Expr& b);
/// leaf = something nearer to the normal form; or null for one of its atoms, a root of one, or the inverse of either.
Lemma law(Context& context, const Expr& leaf);
/// base^(n exponent) = (base^exponent)^n, for a leaf with a positive exponent.
Lemma as_power_of(Context& context, const Expr& leaf, const Rational& exponent);
/// The term with each atom's root written out, as `law` leaves it.
Expr product_of(const Term& term);

// sums.cpp

/// `law`, for a sum or an integral.
Lemma law_of_binding(Context& context, const Expr& leaf);
/// `ex_RInt` for an integral.
Lemma integrable(Context& context, const Expr& integral);

// numerics.cpp and boxes.cpp

/// By one call of Coq's `interval` on the variables' ranges, if that can be foreseen to work; or null.
Lemma by_intervals(Context& context, const Fact& fact);
/// ln(n!) less the logarithm of Stirling's formula, as the prelude writes it.
Expr stirling_rest(const Expr& n);
/// As `rule::Enclose`.
Lemma by_boxes(Context& context, const Goal& goal);

// calculus.cpp and limits.cpp

/// The standard normal density, as the prelude writes it.
Expr density(const Expr& u);
/// That f, as a function of x, has the derivative `slope` at x.
Lemma differentiable(Context& context, const Expr& f, const std::string& x, const Expr& slope);
/// That f, as a function of x, is continuous at the point.
Lemma continuous(Context& context, const Expr& f, const std::string& x, const Expr& point);
/// That f tends to `limit` as x grows.
Lemma converges(Context& context, const Expr& f, const std::string& x, const Expr& limit);

// monotone.cpp

/// The rules that move a variable.
Lemma replay(Context& context, const Derivation& derivation, const rule::Monotone& step);
Lemma replay(Context& context, const Derivation& derivation, const rule::FromInfinity& step);
Lemma replay(Context& context, const Derivation& derivation, const rule::Induct& step);

// replay.cpp

/// The derivation's target. The facts of its goal must follow from the context.
Lemma replay(Context& context, const Derivation& derivation);

}  // namespace regret::coq
