// The course of the search: the value of each goal, which to work on next, and what has been reached.
#include <algorithm>

#include "regretcheck/prover/search/search.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {

double Search::value_of(const Option& option) {
  double sum = 0, most = 0;
  for (const Node* premise : option.premises) {
    sum += premise->value;
    most = std::max(most, premise->value);
  }
  return most == 0 || most == kHopeless ? most : std::max(0.1, option.cost + most + 0.1 * (sum - most));
}

// What the next stage of work at the node itself is reckoned to cost.
double Search::stage_cost(const Node& node) {
  if (node.stage >= kDone) return kHopeless;
  if (node.stage <= kUsual) return 0;
  if (node.stage == kCostly) return node.region->variables.size() > 1 ? 0.5 : 1.5;
  return (node.suits_boxes ? 0.7 : 2.0) * (node.stage - kCostly) + (node.suits_boxes ? 0 : 1);
}

double Search::own_value(const Node& node) {
  return node.weight * node.estimate +
         std::min(stage_cost(node), node.waiting.empty() ? kHopeless : node.waiting.back().cost);
}

const Search::Option* Search::best_option(const Node& node) {
  return node.options.empty() ? nullptr : &*std::ranges::min_element(node.options, {}, value_of);
}

void Search::update(Node* node) {
  for (; node != nullptr; node = node->parent) {
    const Option* best = best_option(*node);
    const bool was_open = node->value > 0;
    node->value = std::min(own_value(*node), best != nullptr ? value_of(*best) : kHopeless);
    if (was_open && node->value == 0 && node->stage > kGlance && node->stage != kTidied)
      memory_.proved.emplace(node->goal.target.e, node);
  }
}

bool Search::advance() {
  checkpoint();
  Node* node = &nodes_.front();
  if (node->value == 0 || node->value == kHopeless) return false;
  for (const Option* best = best_option(*node); best != nullptr && value_of(*best) < own_value(*node);
       best = best_option(*node)) {
    // Premises not yet looked at come first, being quick; then the hardest, since it is the likeliest to fail.
    node = *std::ranges::max_element(best->premises, {}, [](const Node* premise) {
      return premise->value == 0 ? -1 : premise->value + (premise->stage <= kGlance ? 1000 : 0);
    });
  }
  expand(*node);
  return true;
}

Derivation Search::derivation_of(const Node& node) {
  const Option& option = *best_option(node);
  Derivation derivation{node.goal, option.step, {}};
  for (const Node* premise : option.premises) derivation.premises.push_back(derivation_of(*premise));
  return derivation;
}

std::optional<Derivation> Search::derivation() const {
  return nodes_.front().value == 0 ? std::optional(derivation_of(nodes_.front())) : std::nullopt;
}

Search::Standing Search::standing() const {
  Standing standing;
  const Node* node = &nodes_.front();
  const Option* next = nullptr;
  // Through restatements and case splits only, so that the parts are parts of the claim's own domain.
  const auto keeps_meaning = [](const Node& at, const Option& option) {
    const bool restates =
        at.stage == kTidied && at.options.size() == 1 && !std::holds_alternative<rule::Change>(option.step);
    return restates || std::holds_alternative<rule::Cases>(option.step);
  };
  const auto progress = [](const Option& option) { return std::ranges::count(option.premises, 0.0, &Node::value); };
  do {
    if (!node->boxes.box.empty()) standing.near = node->boxes.box;
    standing.stuck = &node->goal;
    next = nullptr;
    for (const Option& option : node->options) {
      if (keeps_meaning(*node, option) && (option.premises.size() == 1 || progress(option) > 0) && next == nullptr)
        next = &option;
    }
    for (std::size_t i = 0; next != nullptr && i < next->premises.size(); ++i) {
      const Node* premise = next->premises[next->premises.size() - 1 - i];
      if (premise->value > 0) node = premise;
      const bool is_case = std::holds_alternative<rule::Cases>(next->step) && next->premises.size() - i <= 2;
      if (premise->value == 0 && is_case) standing.proved.push_back(premise->goal.facts);
    }
  } while (next != nullptr && standing.stuck != &node->goal);
  return standing;
}

}  // namespace regret
