// Best-first search for a derivation, over a tree of goals and the plans for each. A goal's value estimates the work
// left under it, and the search always works on the plan of least value. Nothing here is trusted.
#pragma once

#include <deque>
#include <limits>

#include "regretcheck/prover/search/plan.hpp"

namespace regret {

class Search {
 public:
  /// Is offered points, in the root's variables, at which the goal seems to fail. It throws to end the search.
  using Suspect = std::function<void(const Bindings&)>;

  struct Node;
  /// What searches for one claim share. It must not outlive them.
  struct Memory {
    Regions regions;
    std::vector<Hint> hints;
    std::unordered_multimap<Expr, Node*> proved;  ///< by the target's expression
  };

  Search(const Goal& goal, Memory& memory, Suspect suspect);

  /// Works on one more goal. False once the root is proved, or nothing is left to try.
  bool advance();
  std::optional<Derivation> derivation() const;

  struct Standing {
    std::vector<Facts> proved;  ///< parts of the root's region
    const Goal* stuck;
    std::map<std::string, Interval> near;
  };
  /// How far the most promising attempt came.
  Standing standing() const;

  struct Option {
    Step step;
    double cost;
    std::vector<Node*> premises;
  };
  struct Node {
    Goal goal;
    Region* region;
    Node* parent;
    /// The root's variables in terms of this goal's, while a counterexample here would be one there.
    std::optional<Bindings> origin;
    std::vector<Option> options;
    std::vector<Proposal> waiting;  ///< not yet tried, the cheapest last
    int stage = 0;                  ///< of the work done here
    double estimate = 0, value = 0;
    double weight = 1;  ///< of the estimate: less under a side condition
    int guesses = 0;    ///< the splits on a hunch above it
    bool suits_boxes = false;
    bool is_pieced = false;  ///< linear cases in many variables: it is split before it is sampled or enclosed
    BoxOutcome boxes;
  };

 private:
  static constexpr double kHopeless = std::numeric_limits<double>::infinity();

  // What is done at a goal, in order: a few boxes, the usual tactics, the costly ones, and then ever more boxes.
  static constexpr int kUntidied = -1, kGlance = 0, kUsual = 1, kCostly = 2, kDone = 100, kTidied = 101;

  Node* add_node(const Goal& goal, Node* parent, std::optional<Bindings> origin);
  std::optional<Bindings> origin_of(const Node& node, const Plan& plan, std::size_t i) const;
  bool apply(Node& node, const Plan& plan, double cost, std::vector<Node*>& open);
  void attempt(Node& node, const Proposal& proposal, std::vector<Obstacle>& obstacles);
  void standardise(Node& start);
  bool leave_facts_aside(Node& node);
  void size_up(Node& node);
  bool fails_at_a_sample(const Node& node) const;
  bool close_with(Node& node, const Step& step);
  bool reuse(Node& node);
  void enclose(Node& node, long budget);
  void expand(Node& node);
  void run_tactics(Node& node);
  void give_up(Node& node);
  void offer(const Node& node, const Bindings& point) const;
  static double value_of(const Option& option);
  static double stage_cost(const Node& node);
  static double own_value(const Node& node);
  static const Option* best_option(const Node& node);
  void update(Node* node);
  static Derivation derivation_of(const Node& node);

  Memory& memory_;
  Suspect suspect_;
  std::deque<Node> nodes_;
};

}  // namespace regret
