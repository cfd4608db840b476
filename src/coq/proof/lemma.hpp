// A proof for Coq, as a graph of small inferences. Only those that the theorem rests on are written out.
#pragma once

#include <functional>
#include <memory>

#include "regretcheck/algebra/facts.hpp"
#include "regretcheck/coq/formula.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::coq {

struct Inference;
/// Null stands for an attempt that failed.
using Lemma = std::shared_ptr<const Inference>;

struct Inference {
  enum class Type { Assumed, Applied, Solved, Discharged, Generalised, Imported };

  Type type;
  Formula states;
  std::vector<Lemma> from;
  /// Coq text, in which $0, $1, ... are the premises and @0, @1, ... the `terms`.
  std::string how;
  std::vector<Expr> terms, opaque;
};

Lemma assumed(Formula states);
/// By the proof term `how`. If that has no $, it is applied to all the premises.
Lemma applied(Formula states, std::string how, std::vector<Lemma> from = {}, std::vector<Expr> terms = {});
/// By a tactic that sees nothing but the premises, with a variable in the place of each `opaque` term.
Lemma solved(Formula states, std::string tactic, std::vector<Lemma> from, std::vector<Expr> opaque,
             std::vector<Expr> terms = {});
/// assumption -> conclusion, for each assumption in turn.
Lemma discharged(const std::vector<Lemma>& assumptions, Lemma conclusion);
Lemma generalised(const std::string& variable, bool integer, Lemma body);
/// A lemma from outside the innermost binding of `variable`, for use inside it. Its proof may speak of an older
/// variable of that name, but its statement does not.
Lemma imported(const std::string& variable, Lemma outer);

/// "0 < e" and the like.
Formula says(const Fact& fact);
Fact fact_of(const Lemma& lemma);
Formula equation(Expr left, Expr right);
inline const Expr& right_side(const Lemma& equality) { return equality->states.terms[1]; }

// These build exactly the node asked for, as the prelude's lemmas need.
inline Expr plus(Expr a, Expr b) { return Expr::node(Kind::Add, {std::move(a), std::move(b)}); }
inline Expr opposite(Expr a) { return Expr::node(Kind::Neg, {std::move(a)}); }
inline Expr minus(Expr a, Expr b) { return plus(std::move(a), opposite(std::move(b))); }
inline Expr times(Expr a, Expr b) { return Expr::node(Kind::Mul, {std::move(a), std::move(b)}); }
inline Expr over(Expr a, Expr b) { return Expr::node(Kind::Div, {std::move(a), std::move(b)}); }
inline Expr raise(Expr base, Expr exponent) { return Expr::node(Kind::Pow, {std::move(base), std::move(exponent)}); }
inline Expr inverse(Expr a) { return raise(std::move(a), -1); }

/// A lemma that is worked out when first needed, which most never are.
class Lazy {
 public:
  Lazy() = default;
  Lazy(Lemma lemma) : state_(std::make_shared<State>(State{.lemma = std::move(lemma)})) {}
  explicit Lazy(std::function<Lemma()> work) : state_(std::make_shared<State>(State{.work = std::move(work)})) {}

  /// Throws `Undecided` if the work fails, or needs its own result.
  Lemma operator()() const;

 private:
  struct State {
    std::function<Lemma()> work;
    Lemma lemma;
    bool busy = false;
  };
  std::shared_ptr<State> state_;
};

std::vector<Lemma> forced(const std::vector<Lazy>& reasons);

/// The result of the work, or null if it meets something that it cannot prove, or that is too large.
Lemma attempt(const std::function<Lemma()>& work);

}  // namespace regret::coq
