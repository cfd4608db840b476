// What the parts of a proof about integrals share: the file being written, and what is known at a place in it.
// A function that returns tactics returns whole sentences, and unless it says otherwise they close the first goal.
#pragma once

#include <map>

#include "regretcheck/algebra/facts.hpp"
#include "regretcheck/coq/notation.hpp"

namespace regret::coq {

struct Place {
  std::vector<std::string> variables;
  std::set<std::string> integers;
  std::vector<Cond> known;  ///< comparisons among Coq's hypotheses, with definitions unfolded
  /// Hypotheses, by name, with cases in them. They are taken apart only where a goal needs it.
  std::vector<std::pair<std::string, Cond>> pending;
  /// For the variable of each integral that this place is inside, its lower limit.
  std::map<Expr, Expr> corner;

  /// What `lra` knows here.
  Facts linear_facts() const;
};

/// A rational combination of variables, and a rational.
bool is_affine(const Expr& e);

bool has_integrals(const Cond& cond);
/// Whether a min, max, abs or step occurs outside integrals.
bool has_switch(const Expr& e);

/// What a min, max, abs or step is on one side of its switch, and the lemma that says so.
struct Branch {
  const char* lemma;
  Cond condition;
  Expr value;
};
/// `up` if the switch is not negative.
Branch branch_of(const Expr& node, bool up);

class Workshop {
 public:
  Notation notation;

  std::string hypothesis() { return "H'" + std::to_string(++serial_); }
  /// Far above those of the certificates for single cells, which share a claim with these.
  std::string variable() { return own_variable(1'000'000 + ++serial_); }
  std::string argument(const Expr& e, const Place& place) { return notation.argument(e, place.integers); }
  std::string formula(const Cond& cond, const Place& place) {
    return notation.formula(Formula::of(cond), place.integers);
  }
  /// Unfolds every definition, in the goal or " in H".
  std::string unfold(const std::string& where = "") const;

  /// A goal without integrals: by `lra`, or else by the prover and the general certificate. Throws `Undecided`.
  std::string settle(const Cond& goal, const Place& place);

  /// Adds a lemma that stands alone, and so may be shared between files.
  void share(const std::string& lemma);
  const std::vector<std::string>& shared() const { return shared_; }
  Script finish(const Formula& statement, const std::string& remark, const std::string& proof);

 private:
  std::size_t serial_ = 0;
  std::vector<std::string> shared_;
  std::vector<Claim> cells_;
  std::string cell_proofs_;
};

/// The tactics in braces.
std::string focused(const std::string& tactics);

}  // namespace regret::coq
