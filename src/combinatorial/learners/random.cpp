// A uniform action every round.
#include "regretcheck/combinatorial/game.hpp"

namespace regret::combinatorial {
namespace {

class RandomPlay final : public Learner {
 public:
  explicit RandomPlay(SharedSet set) : set_(std::move(set)) {}

  void act(Random& random, Action& action) override { set_->draw_uniform(random, action); }
  void observe(const Action&, double) override {}

 private:
  SharedSet set_;
};

}  // namespace

LearnerKind random_learner() {
  return {"random", {}, [](const Game& game, const Quantities&) {
            return Tuned{[set = game.set] { return std::make_unique<RandomPlay>(set); },
                         1.0 * game.set->shape().dimension};
          }};
}

}  // namespace regret::combinatorial
