// One price and two bits. If the seller and the buyer are independent,
//   E[GFT(p)] = P(S <= p) E[(B - p)+] + P(B >= p) E[(p - S)+],
// and for a uniform price U the two expectations are P(p <= U <= B) and P(S <= U <= p). So it first posts uniform
// prices to estimate them, and then runs MOSS on the grid, with the two bits in place of the two probabilities.
#include <numeric>

#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/learners/moss.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

class Scouting final : public LearnerOf<TwoBitFeedback> {
 public:
  Scouting(Grid grid, std::int64_t scouts, std::int64_t horizon)
      : grid_(grid),
        scouts_(scouts),
        above_(grid.size + 1),
        below_(grid.size + 1),
        bandit_(grid.size, horizon - scouts) {}

  PostedPrices post(Random& random) override {
    if (!scouting()) return {grid_, bandit_.leader()};
    price_ = random.uniform();
    return PostedPrices(price_);
  }

  void observe(const TwoBitFeedback& bits) override {
    if (!scouting()) {
      const std::size_t index = bandit_.leader();
      bandit_.reward(((bits.seller_accepts ? above_[index + 1] : 0) + (bits.buyer_accepts ? below_[index] : 0)) /
                     scouts_);
      return;
    }
    if (bits.buyer_accepts) ++above_[grid_.count_up_to(price_)];
    if (bits.seller_accepts) ++below_[grid_.count_below(price_)];
    if (++round_ < scouts_) return;
    std::partial_sum(above_.rbegin(), above_.rend(), above_.rbegin());
    std::partial_sum(below_.begin(), below_.end(), below_.begin());
  }

  ActionLaw law() const override { return scouting() ? any_single_price() : certainly({grid_, bandit_.leader()}); }

 private:
  bool scouting() const { return round_ < scouts_; }

  Grid grid_;
  std::int64_t scouts_;
  std::int64_t round_ = 0;
  double price_ = 0;
  /// After scouting, above_[i + 1] counts the rounds with price i <= U <= B, and below_[i] those with S <= U <= price
  /// i.
  std::vector<double> above_, below_;
  MossIndex bandit_;
};

Tuned tune_scouting(const Quantities& values) {
  const Grid grid = read_grid(values);
  const std::int64_t horizon = values.integer("T", 1, kMaxHorizon);
  const std::int64_t scouts = values.integer("scouts", 1, horizon);
  Tuned tuned = tuned_on_grid<Scouting>(grid, scouts, horizon);
  tuned.parameters["scouts"] = scouts;
  return tuned;
}

}  // namespace

LearnerKind scouting_kind() {
  return {"scouting", FeedbackModel::TwoBit, {{"K", "ceil(T^(1/3))"}, {"scouts", "ceil(T^(2/3))"}}, tune_scouting};
}

}  // namespace regret::trade
