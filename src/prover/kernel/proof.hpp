// Proofs: trees of steps over goals. This folder checks them, and is all of the prover that must be trusted.
#pragma once

#include <variant>

#include "regretcheck/algebra/facts.hpp"

namespace regret {

/// At every point of the region where `target.e` is defined, its sign is among `target.sign`.
struct Goal {
  Facts facts;
  Fact target;

  bool operator==(const Goal& other) const {
    return target == other.target && facts.list() == other.facts.list() && facts.integers() == other.facts.integers();
  }
};

/// Each step lists its premises in order; f is the target's expression. After these come, for each expression that
/// the step brings in, the conditions for it to be defined that are not evident.
namespace rule {

/// No premise: the facts contradict each other, or give the sign by `Algebra::sign`.
struct Evident {};

/// No premise: interval arithmetic gives the sign, on the variables' ranges cut into at most so many boxes.
struct Enclose {
  long boxes;
};

/// f has the normal form of `form`, whose sign follows from the parts and the facts by `Facts::sign`: a sum of terms
/// that are not negative, say, or a product. Premises: the parts.
struct Combine {
  Expr form;
  std::vector<Fact> parts;
};

/// Premises: the goal with the fact; the goal with its opposite.
struct Cases {
  Fact fact;
};

/// Premises: the goal with the fact; the fact.
struct Cut {
  Fact fact;
};

/// Premise: the goal under other facts, each evident from the old ones, or one of them without factors of evident sign.
struct Restate {
  std::vector<Fact> facts;
};

/// Premise: the opposite of this fact, from the other facts and the opposite of the target.
struct Contrapose {
  std::size_t fact;
};

/// With the new `variable` standing for `meaning`, `term` equals `image`. Premises: the goal with `image` in the place
/// of `term` throughout, and with the facts `about` the variable, which is an integer if `meaning` evidently is;
/// each of those facts, said of `meaning`. Without a variable, this uses an equation among the facts.
struct Change {
  Expr term, image;
  std::string variable;
  Expr meaning;
  std::vector<Fact> about;
};

/// Premise: the goal with what `known_facts` says of this term.
struct Recall {
  Expr term;
};

/// `whole` is evidently an integer, and above -1. Premise: the goal with whole >= 0.
struct Round {
  Expr whole;
};

/// f = above - below has the sign of g(above) - g(below) for an increasing g. Premises: that sign; unless g is exp,
/// that each side is not negative (for ln, positive).
struct Through {
  enum class Map { Ln, Exp, Power };
  Map map;
  Rational exponent;  ///< of a power; positive
  Expr above, below;
};

/// f > 0 or f >= 0, by the mean value theorem from `anchor` to the variable, which evidently lies above it
/// (`direction` 1) or below (-1). Premises: direction * f' has the sign `slope` strictly between the two; f at the
/// anchor, which is positive unless the slope is and the variable evidently differs from the anchor. Between the two,
/// the facts are those without the variable, and those linear in it that stay true towards the anchor.
struct Monotone {
  std::string variable;
  Expr anchor;
  int direction;
  Sign slope;
};

/// As `Monotone`, from infinity, where f >= `minorant` and that has a `limit_at_infinity`. Premises: -f' has the sign
/// `slope` above the variable; the limit; f >= minorant from `start` on, which is closed.
struct FromInfinity {
  std::string variable;
  Expr minorant, start;
  Sign slope;
};

/// Induction on an integer variable that is evidently at least the integer `base`, under the same facts as `Monotone`.
/// Premises: the target at n + 1, from the target at n; the target at the base.
struct Induct {
  std::string variable;
  Expr base;
};

}  // namespace rule

using Step = std::variant<rule::Evident, rule::Enclose, rule::Combine, rule::Cases, rule::Cut, rule::Restate,
                          rule::Contrapose, rule::Change, rule::Recall, rule::Round, rule::Through, rule::Monotone,
                          rule::FromInfinity, rule::Induct>;

struct Derivation {
  Goal goal;
  Step step;
  std::vector<Derivation> premises;
};

/// One derivation for each of the claim's `obligations`, in order.
struct Proof {
  Claim claim;
  std::vector<Derivation> derivations;
};

/// Whether the proof proves its claim: each step is applied afresh, and must give the goals below it.
bool check(const Proof& proof);

}  // namespace regret
