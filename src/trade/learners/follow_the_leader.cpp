// Under full feedback, the grid price that has gained the most so far; ties go to the lowest. A price's total is a
// prefix sum of differences, and a tree keeps the greatest prefix. Sums are in fixed point, so that rounding breaks no
// tie.
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

class FollowTheLeader final : public LearnerOf<FullFeedback> {
 public:
  explicit FollowTheLeader(Grid grid) : grid_(grid), leaves_(std::bit_ceil(grid.size + 1)), tree_(2 * leaves_) {}

  PostedPrices post(Random&) override { return leader(); }
  ActionLaw law() const override { return certainly(leader()); }

  void observe(const FullFeedback& feedback) override {
    const Trading range = grid_.trading(feedback.values);
    if (range.first >= range.end) return;
    const auto gain = static_cast<std::int64_t>(range.gain * 0x1p62);
    add(range.first, gain);
    add(range.end, -gain);
  }

 private:
  struct Node {
    __int128 sum = 0, best = 0;
  };

  bool left_leads(std::size_t node) const {
    return tree_[2 * node].best >= tree_[2 * node].sum + tree_[2 * node + 1].best;
  }

  PostedPrices leader() const {
    std::size_t node = 1;
    while (node < leaves_) node = 2 * node + (left_leads(node) ? 0 : 1);
    return {grid_, node - leaves_};
  }

  void add(std::size_t index, std::int64_t difference) {
    std::size_t node = leaves_ + index;
    tree_[node].best = tree_[node].sum += difference;
    while ((node /= 2) > 0) {
      const Node& left = tree_[2 * node];
      const Node& right = tree_[2 * node + 1];
      tree_[node] = {left.sum + right.sum, std::max(left.best, left.sum + right.best)};
    }
  }

  Grid grid_;
  std::size_t leaves_;
  std::vector<Node> tree_;
};

Tuned tune_follow_the_leader(const Quantities& values) {
  const Grid grid = read_grid(values);
  return {
      .make = [=] { return std::make_unique<FollowTheLeader>(grid); }, .parameters = {{"K", grid.size}}, .grid = grid};
}

}  // namespace

LearnerKind follow_the_leader_kind() {
  return {"follow-the-leader", FeedbackModel::Full, {{"K", "floor(sqrt(T))"}}, tune_follow_the_leader};
}

}  // namespace regret::trade
