// What the tactics propose, and what they are told.
#pragma once

#include "regretcheck/prover/kernel/boxes.hpp"
#include "regretcheck/prover/search/lemmas.hpp"
#include "regretcheck/prover/search/region.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {

/// A step, and plans for its first premises. A plan with no step, or a premise with no plan, is left to the search.
struct Plan {
  std::optional<Step> step;
  std::vector<Plan> next;
  /// Values for the variables that the first premise no longer has, to carry a counterexample back.
  Bindings back;
};

/// Each step after the first is applied to the first premise of the one before.
Plan chain(const std::vector<Step>& steps);

struct Proposal {
  Plan plan;
  /// About 1 for an ordinary step; less for one that seldom goes wrong.
  double cost;
  /// A split made on a hunch. Each one above a goal makes the next dearer, or the search would only ever split.
  bool guess = false;
};

/// A premise that the samples refute, and so a hint of where to split.
struct Obstacle {
  Region* region;
  Fact fact;
};

/// A goal in standard form: its target is f >= 0, f > 0 or f != 0, and f is simplified.
struct Situation {
  const Goal& goal;
  Region& region;
  Algebra& algebra;
  const Expr& f;
  const Poly& terms;
  const BoxOutcome& boxes;
  const std::vector<Hint>& hints;
  std::vector<Proposal> proposals;
  std::vector<Obstacle> obstacles;
  /// Close to the target, and cheaper to sample: where one fails, the target is worth trying.
  std::vector<Fact> omens;

  Sign wanted() const { return goal.target.sign; }
  void propose(double cost, Plan plan) { proposals.push_back({std::move(plan), cost}); }
  void propose(double cost, Step step) { propose(cost, Plan{std::move(step)}); }
  /// Proposes the two cases of the fact, unless they are proposed already or one is evidently empty.
  void split(double cost, const Fact& fact, bool guess = false);
  /// 1 or -1 if the samples show `e` on one side of 0; otherwise 0.
  int side_of(const Expr& e);
};

/// Work that runs into something too large, or defined nowhere, just ends.
template <class Work>
void if_possible(const Work& work) {
  try {
    work();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
  }
}

/// A name that the goal does not use.
std::string fresh_name(const Goal& goal, const std::string& stem);
/// The step that writes x as `image` in a new variable, with the way back.
Plan change_of_variable(const std::string& x, const Expr& image, const std::string& variable, const Expr& meaning,
                        std::vector<Fact> about);

}  // namespace regret
