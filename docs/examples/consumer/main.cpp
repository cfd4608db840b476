#include <iostream>
#include <regretcheck/trade/game/game.hpp>

using namespace regret::trade;

// Posts the running mean of the valuations.
struct Midpoint : LearnerOf<FullFeedback> {
  double price = 0, rounds = 0;
  PostedPrices post(regret::Random&) override { return PostedPrices(price); }
  void observe(const FullFeedback& seen) override {
    price += ((seen.values.seller + seen.values.buyer) / 2 - price) / ++rounds;
  }
};

int main() {
  const Tuned learner{[] { return std::make_unique<Midpoint>(); }};
  const auto play = prepare_game({.horizon = 10'000}, learner, iid({load_instance("base")}));
  std::cout << "regret " << play({}).regret.mean << '\n';
}
