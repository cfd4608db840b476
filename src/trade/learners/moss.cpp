// Footnote 3: MOSS on a grid of T^(1/3) prices, when the learner sees its own gain.
#include "regretcheck/trade/learners/moss.hpp"

#include <cmath>

#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {

MossIndex::MossIndex(std::size_t arms, std::int64_t horizon) : rounds_per_arm_(static_cast<double>(horizon) / arms) {
  for (std::size_t number = 0; number < arms; ++number) heap_.push_back({HUGE_VAL, 0, 0, number});
}

void MossIndex::reward(double value) {
  Arm arm = heap_.front();
  arm.total += value;
  arm.plays += 1;
  arm.index = arm.total / arm.plays;
  if (arm.plays < rounds_per_arm_) arm.index += std::sqrt(std::log(rounds_per_arm_ / arm.plays) / arm.plays);
  std::size_t place = 0;  // it seldom sinks far, and std::pop_heap always goes to the bottom
  for (std::size_t child = 1; child < heap_.size(); child = 2 * place + 1) {
    if (child + 1 < heap_.size() && heap_[child + 1].before(heap_[child])) ++child;
    if (arm.before(heap_[child])) break;
    heap_[place] = heap_[child];
    place = child;
  }
  heap_[place] = arm;
}

namespace {

class Moss final : public LearnerOf<BanditFeedback> {
 public:
  Moss(Grid grid, std::int64_t horizon) : grid_(grid), bandit_(grid.size, horizon) {}

  PostedPrices post(Random&) override { return {grid_, bandit_.leader()}; }
  void observe(const BanditFeedback& feedback) override { bandit_.reward(feedback.gain); }
  ActionLaw law() const override { return certainly({grid_, bandit_.leader()}); }

 private:
  Grid grid_;
  MossIndex bandit_;
};

Tuned tune_moss(const Quantities& values) {
  return tuned_on_grid<Moss>(read_grid(values), values.integer("T", 1, kMaxHorizon));
}

}  // namespace

LearnerKind moss_kind() {
  return {"moss",
          FeedbackModel::Bandit,
          {{"K", "ceil(T^(1/3))"}},
          tune_moss,
          Guarantee{"Footnote 3", "K <= T", "49*sqrt(K*T)", true}};
}

}  // namespace regret::trade
