#include "regretcheck/trade/learners/steep_weights.hpp"

#include "regretcheck/trade/learners/exponential_weights.hpp"

namespace regret::trade {

SteepWeights::Rule::Node SteepWeights::Rule::join(const Node& left, const Node& right) const {
  constexpr double kNegligible = -60;  // millions of such weights are still less than one random word can tell from 0
  const double right_top = left.sum + right.top;
  const double exponent = -rate * std::abs(left.top - right_top);
  const double lesser = exponent < kNegligible ? 0 : std::exp(exponent);
  const bool left_leads = left.top >= right_top;
  const double on_left = left.mass * (left_leads ? 1 : lesser);
  const double mass = on_left + right.mass * (left_leads ? lesser : 1);
  return {left.sum + right.sum, std::max(left.top, right_top), mass, on_left / mass};
}

SteepWeights::SteepWeights(Grid grid, double rate) : grid_(grid), rate_(rate), tree_(grid, {rate}) {
  tree_.add_from(grid.size, -1e300);  // the leaves after the last price
}

void SteepWeights::add(const Valuations& values) {
  if (const auto [first, end, gain] = grid_.trading(values); first < end) tree_.add(first, end, gain);
}

void SteepWeights::add(std::size_t index) { tree_.add(index, index + 1, 1); }

std::size_t SteepWeights::draw(Random&, double u) const {
  double width = 1;  // of the part of [0, 1) that leads to the node, and `u` is counted from its start
  return tree_.descend([&](const Rule::Node& node, const auto&...) {
    const double on_left = width * node.left_share;
    const bool right = u >= on_left && node.left_share < 1;
    u -= right ? on_left : 0;
    width = right ? width - on_left : on_left;
    return right;
  });
}

std::vector<double> SteepWeights::probabilities() const {
  std::vector<double> totals(grid_.size), weights;
  double total = 0;
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] = total += tree_.leaves()[i].sum;
  softmax(totals, rate_, weights);
  return weights;
}

}  // namespace regret::trade
