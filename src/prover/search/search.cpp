// The work done at one goal.
#include "regretcheck/prover/search/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "regretcheck/prover/kernel/rules.hpp"
#include "regretcheck/prover/search/standard.hpp"
#include "regretcheck/prover/search/tactics/tactics.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

constexpr long kGlanceBoxes = 48;
constexpr int kDeepest = 400;
constexpr std::size_t kBulky = 300;

double difficulty(const Goal& goal, const Region& region) {
  double total = 0.5 + 0.4 * std::log2(goal.target.e.size()) + 0.7 * goal.target.e.symbols().size() +
                 0.3 * region.variables.size();
  for (const Expr& node : subterms(goal.target.e)) {
    if (!node.is_closed() && (node.is(Kind::Call) || node.is(Kind::Sum))) total += node.is(Function::Sqrt) ? 0.25 : 0.4;
  }
  for (const Fact& fact : goal.facts.list()) total += is_simple(fact) ? 0 : 0.3;
  return total;
}

// Then a look at its sign is dear, and all but certain to be wasted.
bool is_far_from_evident(const Goal& goal) {
  const Expr& f = goal.target.e;
  return f.size() > kBulky && (f.contains(Function::Min) || f.contains(Function::Max)) && !goal.facts.is_empty();
}

// A box costs as many terms as a sum has, and none reaches the end of one that has no end.
long affordable_boxes(const Goal& goal, long budget) {
  constexpr long kFreeTerms = 50;
  long fewest = budget;
  for (const Expr& node : subterms(goal.target.e)) {
    if (!node.is(Kind::Sum) || node.is_closed()) continue;
    const std::optional<Rational> terms = goal.facts.interval(node[1] - node[0]).hi.rational();
    const long share = terms ? small_integer(ceil(*terms / kFreeTerms)).value_or(budget) : budget;
    fewest = std::min(fewest, budget / std::clamp(share, 1L, budget));
  }
  return fewest;
}

bool is_linear_split(const Step& step) {
  const auto* cases = std::get_if<rule::Cases>(&step);
  return cases != nullptr && is_simple(cases->fact);
}

// How many of a step's premises carry the argument. The rest say that something is defined, and are seldom hard.
std::size_t main_premises(const Step& step) {
  if (const auto* combine = std::get_if<rule::Combine>(&step)) return combine->parts.size();
  if (std::holds_alternative<rule::FromInfinity>(step)) return 3;
  const bool two = std::holds_alternative<rule::Cases>(step) || std::holds_alternative<rule::Cut>(step) ||
                   std::holds_alternative<rule::Monotone>(step) || std::holds_alternative<rule::Induct>(step);
  return two ? 2 : 1;
}

}  // namespace

Search::Search(const Goal& goal, Memory& memory, Suspect suspect) : memory_(memory), suspect_(std::move(suspect)) {
  Bindings origin;
  for (const std::string& name : memory.regions.of(goal).variables) origin.emplace(name, Expr::symbol(name));
  Node& root = *add_node(goal, nullptr, origin);
  if (leave_facts_aside(root)) return;
  root.stage = kGlance;
  // As written, a claim often suits intervals better than once multiplied out.
  if (!is_far_from_evident(goal) && close_with(root, rule::Evident{})) return;
  if (goal.target.sign != Sign::Zero && !goal.target.e.contains(Kind::Integral)) enclose(root, kGlanceBoxes);
  if (root.value > 0 && root.value < kHopeless) standardise(root);
}

// A divisor is seldom kept from 0 by a hard fact, which may well divide by it. Nor is a bulky fact often needed, such
// as an earlier part of a conjunction about instances. So the goal is tried without those before they are tidied.
bool Search::leave_facts_aside(Node& node) {
  std::vector<Fact> lean = node.goal.facts.list();
  const bool is_divisor = node.goal.target.sign == Sign::NonZero;
  if (std::erase_if(lean,
                    [&](const Fact& fact) { return fact.e.size() > kBulky || (is_divisor && !is_simple(fact)); }) == 0)
    return false;
  std::vector<Obstacle> ignored;
  node.stage = kUntidied;
  attempt(node, {{rule::Restate{lean}}, -3}, ignored);
  return !node.options.empty();
}

Search::Node* Search::add_node(const Goal& goal, Node* parent, std::optional<Bindings> origin) {
  Region& region = memory_.regions.of(goal);
  Node& node = nodes_.emplace_back(Goal{region.algebra.facts(), goal.target}, &region, parent, std::move(origin));
  if (parent != nullptr) std::tie(node.weight, node.guesses) = std::tie(parent->weight, parent->guesses);
  node.value = node.estimate = difficulty(goal, region);
  return &node;
}

// The root's variables in terms of those of the plan's i-th premise, if a counterexample there suggests one here.
std::optional<Bindings> Search::origin_of(const Node& node, const Plan& plan, std::size_t i) const {
  const auto* monotone = std::get_if<rule::Monotone>(&*plan.step);
  const auto* combine = std::get_if<rule::Combine>(&*plan.step);
  const bool same_points =
      monotone != nullptr ? i == 1
                          : i == 0 || combine != nullptr || (i == 1 && std::holds_alternative<rule::Cases>(*plan.step));
  // Trying a point on a claim with integrals is too dear for a mere hunch.
  const bool is_hunch = monotone != nullptr || (combine != nullptr && combine->parts.size() > 1);
  if (!node.origin || !same_points || (is_hunch && nodes_.front().goal.target.e.contains(Kind::Integral)))
    return std::nullopt;
  Bindings origin = *node.origin;
  for (auto& [name, value] : origin)
    value = substitute(value, monotone != nullptr ? Bindings{{monotone->variable, monotone->anchor}} : plan.back);
  return origin;
}

// Adds the plan to the node as an option, and lists the goals that it leaves open.
bool Search::apply(Node& node, const Plan& plan, double cost, std::vector<Node*>& open) {
  const Step& step = *plan.step;
  const auto goals = premises(node.goal, step, node.region->algebra);
  if (!goals) return false;
  Option option{step, cost, {}};
  for (std::size_t i = 0; i < goals->size(); ++i) {
    Node* premise = option.premises.emplace_back(add_node((*goals)[i], &node, origin_of(node, plan, i)));
    if (i >= main_premises(step)) premise->weight = 0.4;
    if (i >= plan.next.size() || !plan.next[i].step) {
      open.push_back(premise);
      continue;
    }
    premise->stage = kTidied;
    if (!apply(*premise, plan.next[i], 0, open)) return false;
  }
  node.options.push_back(std::move(option));
  if (goals->empty()) update(&node);
  return true;
}

bool Search::fails_at_a_sample(const Node& node) const {
  const Fact& target = node.goal.target;
  if (implies(node.goal.facts.sign(target.e), target.sign) || target.e.contains(Kind::Integral)) return false;
  const std::vector<std::size_t> failing = node.region->violations(target);
  if (!failing.empty() && node.origin)
    offer(node, node.region->sampler().exact(node.region->samples()[failing.front()]));
  return !failing.empty();
}

void Search::attempt(Node& node, const Proposal& proposal, std::vector<Obstacle>& obstacles) {
  std::vector<Node*> open;
  if (!apply(node, proposal.plan, proposal.cost, open)) return;
  Option option = std::move(node.options.back());
  node.options.pop_back();
  for (Node* premise : open) {
    if (node.is_pieced || !fails_at_a_sample(*premise)) continue;
    obstacles.push_back({premise->region, premise->goal.target});
    return;
  }
  node.options.push_back(std::move(option));
  for (Node* premise : open) {
    premise->guesses += proposal.guess ? 1 : 0;
    standardise(*premise);
  }
  update(&node);
}

// Follows the steps that need no choice, down to a goal that is proved, in standard form, or one above it again.
void Search::standardise(Node& start) {
  constexpr int kMostSteps = 60;
  Node* node = &start;
  const auto repeats = [](const Node& fresh, const Node* stop) {
    for (const Node* above = fresh.parent; above != stop; above = above->parent) {
      if (above->goal == fresh.goal) return true;
    }
    return false;
  };
  for (int steps = 0; steps < kMostSteps && (is_far_from_evident(node->goal) || !close_with(*node, rule::Evident{}));
       ++steps) {
    std::vector<Node*> open;
    for (const Tidying tidying : tidyings()) {
      if_possible([&] {
        const std::optional<Plan> plan = tidying(node->goal, *node->region);
        if (!plan || !apply(*node, *plan, 0, open) || !repeats(*open.front(), start.parent)) return;
        node->options.pop_back();
        open.clear();
      });
      if (!open.empty()) break;
    }
    if (open.empty()) break;
    node->stage = kTidied;
    for (std::size_t i = 1; i < open.size(); ++i)
      open[i]->stage = close_with(*open[i], rule::Evident{}) || repeats(*open[i], nullptr) ? kDone : kUntidied;
    node = open.front();
  }
  int depth = 0;
  for (const Node* above = node; above != nullptr; above = above->parent) ++depth;
  if (node->value > 0 && (repeats(*node, nullptr) || depth > kDeepest)) node->stage = kDone;
  if (node->value > 0 && !reuse(*node) && node->stage != kDone) if_possible([&] { size_up(*node); });
  update(node);
}

// A first look at a goal in standard form.
void Search::size_up(Node& node) {
  Region& region = *node.region;
  const std::vector<Proposal> ways = unfoldings(node.goal, region);
  node.is_pieced = ways.size() == 1 && is_linear_split(*ways[0].plan.step) && region.variables.size() > 2 &&
                   !node.goal.target.e.contains(Kind::Integral);
  const bool counts = region.variables.size() == 1 && region.is_whole(region.variables.front());
  if (node.goal.target.sign == Sign::Zero || (!ways.empty() && !counts)) return;
  const auto products = region.variables.size() > 1 ? tactic::products_of_faces(node.goal, region) : std::nullopt;
  if (products && close_with(node, *products)) return;
  node.suits_boxes = region.suits_boxes(node.goal.target.e);
  if (node.suits_boxes) node.estimate = std::min(node.estimate, 0.5 + 0.8 * region.variables.size());
}

bool Search::close_with(Node& node, const Step& step) {
  if (!premises(node.goal, step, node.region->algebra)) return false;
  node.options.push_back({step, 0, {}});
  update(&node);
  return true;
}

// By a proof of the same target under facts that follow from these.
bool Search::reuse(Node& node) {
  for (auto [entry, last] = memory_.proved.equal_range(node.goal.target.e); entry != last; ++entry) {
    Node* known = entry->second;
    if (known->goal.target.sign != node.goal.target.sign) continue;
    const rule::Restate step{known->goal.facts.list()};
    if (premises(node.goal, step, node.region->algebra) != std::vector{known->goal}) continue;
    node.options.push_back({step, 0, {known}});
    update(&node);
    return true;
  }
  return false;
}

void Search::enclose(Node& node, long budget) {
  budget = affordable_boxes(node.goal, budget);
  if_possible([&] { node.boxes = search_boxes(node.goal, budget); });
  if (node.boxes.proved) {
    node.options.push_back({rule::Enclose{budget}, 0, {}});
    return update(&node);
  }
  if (!node.boxes.fails) return;
  Bindings point;
  for (const auto& [name, place] : node.boxes.box) point.emplace(name, place.lo.rational().value_or(0));
  offer(node, point);
  // On an open edge of the region the target may fail freely.
  const auto holds_there = [&](const Fact& fact) {
    if (!std::ranges::all_of(fact.e.symbols(), [&](const std::string& name) { return point.contains(name); }))
      return true;
    const auto sign = regret::enclose(substitute(fact.e, point), kSampleBits).sign();
    return sign && allows(fact.sign, sign_of(*sign));
  };
  if (std::ranges::all_of(node.goal.facts.list(), holds_there) && !node.region->samples().empty()) give_up(node);
}

// The goal is false, and so is each above it that it merely restates or is a case of.
void Search::give_up(Node& node) {
  Node* current = &node;
  while (true) {
    current->stage = kDone;
    Node* parent = current->parent;
    const bool is_case = parent != nullptr && std::ranges::any_of(parent->options, [&](const Option& option) {
                           return std::holds_alternative<rule::Cases>(option.step) &&
                                  (option.premises[0] == current || option.premises[1] == current);
                         });
    const bool restated = parent != nullptr && parent->stage == kTidied && parent->options.size() == 1 &&
                          !std::holds_alternative<rule::Restate>(parent->options[0].step) &&
                          parent->options[0].premises.size() == 1;
    if (current->value > 0) current->options.clear();
    if (!is_case && !restated) return update(current);
    current->value = kHopeless;
    current = parent;
  }
}

void Search::offer(const Node& node, const Bindings& point) const {
  if (!node.origin) return;
  Bindings original;
  for (const auto& [name, value] : *node.origin) {
    Bindings rest = point;
    for (const std::string& free : value.symbols()) rest.emplace(free, 0);
    original.emplace(name, substitute(value, rest));
  }
  suspect_(original);
}

void Search::run_tactics(Node& node) {
  using Tactic = void (*)(Situation&);
  static const std::vector<Tactic> usual{
      tactic::lemmas,   tactic::factors,   tactic::both_sides, tactic::hypotheses, tactic::special_points,
      tactic::monotone, tactic::groups,    tactic::dominance,  tactic::termwise,   tactic::known_bounds,
      tactic::series,   tactic::induction, tactic::ranges};
  static const std::vector<Tactic> costly{tactic::new_variables, tactic::classical_bounds};
  Algebra& algebra = node.region->algebra;
  Situation s{node.goal,  *node.region, algebra, node.goal.target.e, algebra.normal(node.goal.target.e),
              node.boxes, memory_.hints};
  std::size_t tried = 0;
  const auto run = [&](Tactic tactic) {
    if (node.value == 0) return;
    if_possible([&] { tactic(s); });
    // A dear split is not worth looking into until the search comes back to it.
    for (; tried < s.proposals.size() && node.value > 0; ++tried) {
      if (s.proposals[tried].guess) s.proposals[tried].cost += 0.6 * node.guesses;
      if (s.proposals[tried].cost >= 1 || tactic == tactic::remedies) {
        node.waiting.push_back(s.proposals[tried]);
      } else {
        attempt(node, s.proposals[tried], s.obstacles);
      }
    }
  };
  for (const Tactic tactic : node.stage == kUsual ? usual : costly) run(tactic);
  for (const Fact& omen : s.omens) {
    const std::vector<std::size_t> failing = node.region->violations(omen);
    if (!failing.empty()) offer(node, node.region->sampler().exact(node.region->samples()[failing.front()]));
  }
  run(tactic::remedies);
  std::ranges::stable_sort(node.waiting, std::greater(), &Proposal::cost);
}

void Search::expand(Node& node) {
  std::vector<Obstacle> ignored;
  if (node.stage < kGlance) {
    if (node.options.empty() && leave_facts_aside(node)) return;
    node.stage = kGlance;
    return standardise(node);
  }
  if (reuse(node)) return;
  if (!node.waiting.empty() && node.waiting.back().cost <= stage_cost(node)) {
    const Proposal proposal = std::move(node.waiting.back());
    node.waiting.pop_back();
    attempt(node, proposal, ignored);
  } else if (node.stage == kGlance) {
    if (!node.is_pieced && fails_at_a_sample(node)) return give_up(node);
    const bool hopeful =
        !node.is_pieced && node.goal.target.sign != Sign::Zero && !node.goal.target.e.contains(Kind::Integral);
    if (hopeful) enclose(node, kGlanceBoxes * (node.suits_boxes ? 8 : 1));
    if (node.value == 0 || node.stage == kDone) return;
    std::vector<Proposal> ways;
    if_possible([&] { ways = unfoldings(node.goal, *node.region); });
    for (const Proposal& way : ways) attempt(node, way, ignored);
    node.stage = ways.empty() ? kUsual : kCostly + 1;
    if (!node.boxes.exhausted) node.estimate = difficulty(node.goal, *node.region);
    node.suits_boxes = node.suits_boxes && node.boxes.exhausted;
  } else if (node.stage <= kCostly) {
    if_possible([&] { run_tactics(node); });
    ++node.stage;
  } else if (node.stage < kDone) {
    const int stage = node.stage++;
    enclose(node, kGlanceBoxes << (3 * (stage - kCostly + (node.suits_boxes ? 1 : 0))));
  }
  if (node.stage > kCostly && (!node.boxes.exhausted || node.stage > kCostly + 6)) node.stage = kDone;
  update(&node);
}

}  // namespace regret
