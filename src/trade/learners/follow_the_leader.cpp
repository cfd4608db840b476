// Under full feedback, the grid price that has gained the most so far; ties go to the lowest.
#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/learners/price_tree.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

/// Sums are in fixed point, so that rounding breaks no tie.
struct GreatestPrefix {
  struct Node {
    __int128 sum, top;
  };

  static Node leaf(__int128 sum) { return {sum, sum}; }
  static Node join(const Node& left, const Node& right) {
    const __int128 lead = left.sum + right.top - left.top;  // a branch on its sign could not be predicted
    return {left.sum + right.sum, left.top + (lead & ~(lead >> 127))};
  }
  static bool is_on_right(const Node& node, const Node& left, const Node&) { return node.top != left.top; }
};

class FollowTheLeader final : public LearnerOf<FullFeedback> {
 public:
  explicit FollowTheLeader(Grid grid) : grid_(grid), tree_(grid, {}) {}

  PostedPrices post(Random&) override { return {grid_, leader_}; }
  ActionLaw law() const override { return certainly({grid_, leader_}); }

  void observe(const FullFeedback& feedback) override {
    const auto [first, end, gain] = grid_.trading(feedback.values);
    if (first >= end) return;
    tree_.add(first, end, static_cast<std::int64_t>(gain * 0x1p62));
    if (leader_ < first || leader_ >= end) leader_ = tree_.descend(GreatestPrefix::is_on_right);
  }

 private:
  Grid grid_;
  PriceTree<GreatestPrefix> tree_;
  std::size_t leader_ = 0;
};

Tuned tune_follow_the_leader(const Quantities& values) { return tuned_on_grid<FollowTheLeader>(read_grid(values)); }

}  // namespace

LearnerKind follow_the_leader_kind() {
  return {"follow-the-leader", FeedbackModel::Full, {{"K", "floor(sqrt(T))"}}, tune_follow_the_leader};
}

}  // namespace regret::trade
