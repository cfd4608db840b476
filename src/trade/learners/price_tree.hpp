// The total gains of the grid's prices, when a round adds one gain to a range of them. A price's total is a prefix sum
// of differences, so that changes two leaves of a binary tree, and each node sums up the prefixes within it.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "regretcheck/trade/game/protocol.hpp"

namespace regret::trade {

/// `Rule` has a `Node`, whose `sum` is that of its differences, `leaf(sum)`, and `join(left, right)`. There are more
/// leaves than prices.
template <class Rule>
class PriceTree {
 public:
  using Node = Rule::Node;
  using Gain = decltype(Node::sum);

  PriceTree(Grid grid, Rule rule) : rule_(rule), leaves_(std::bit_ceil(grid.size + 1)) {
    std::vector<Node> by_height{rule_.leaf(0)};
    while (std::size_t{1} << by_height.size() <= leaves_)
      by_height.push_back(rule_.join(by_height.back(), by_height.back()));
    nodes_.reserve(2 * leaves_);
    for (std::size_t end = 2; !by_height.empty(); end *= 2, by_height.pop_back()) nodes_.resize(end, by_height.back());
  }

  /// To the totals from `first` to before `end`.
  void add(std::size_t first, std::size_t end, Gain gain) { change(first, gain, end, -gain); }
  /// To the total at `first`, and all after it.
  void add_from(std::size_t first, Gain gain) { change(first, gain, first, 0); }

  /// The leaf reached from the root by `goes_right(node, left, right)`.
  template <class Choice>
  std::size_t descend(Choice goes_right) const {
    std::size_t at = 1;
    while (at < leaves_)
      at = 2 * at + static_cast<std::size_t>(goes_right(nodes_[at], nodes_[2 * at], nodes_[2 * at + 1]));
    return at - leaves_;
  }

  std::span<const Node> leaves() const { return std::span(nodes_).subspan(leaves_); }

 private:
  void change(std::size_t one, Gain by, std::size_t other, Gain other_by) {
    one += leaves_;
    other += leaves_;
    nodes_[one] = rule_.leaf(nodes_[one].sum + by);
    nodes_[other] = rule_.leaf(nodes_[other].sum + other_by);
    while ((one /= 2) != (other /= 2)) {
      join(one);
      join(other);
    }
    for (; one > 0; one /= 2) join(one);
  }
  void join(std::size_t at) { nodes_[at] = rule_.join(nodes_[2 * at], nodes_[2 * at + 1]); }

  Rule rule_;
  std::size_t leaves_;
  std::vector<Node> nodes_;
};

}  // namespace regret::trade
