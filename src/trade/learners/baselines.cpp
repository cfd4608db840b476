// Two learners that do not learn: fixed prices, and one uniformly random price.
#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

class Deaf : public LearnerOf<OneBitFeedback> {
 public:
  bool listening() const final { return false; }
  void observe(const OneBitFeedback&) final {}
};

class FixedPrices final : public Deaf {
 public:
  explicit FixedPrices(const PostedPrices& prices) : prices_(prices) {}

  PostedPrices post(Random&) override { return prices_; }
  ActionLaw law() const override { return certainly(prices_); }

 private:
  PostedPrices prices_;
};

class RandomPrice final : public Deaf {
 public:
  PostedPrices post(Random& random) override { return PostedPrices(random.uniform()); }
  ActionLaw law() const override { return any_single_price(); }
};

Tuned tune_fixed(const Quantities& values) {
  const double seller = values.real("price", 0, 1);
  const PostedPrices prices(seller, values.real("buyer_price", seller, 1));
  Tuned tuned = tuned_as<FixedPrices>(prices);
  tuned.parameters = {{"price", prices.seller()}, {"buyer_price", prices.buyer()}};
  tuned.fixed_prices = {values.expr("price"), values.expr("buyer_price")};
  tuned.jump = [=](const Market& market, Run& run) {
    return run.horizon() * (market.benchmark() - *market.expected_gain(prices));
  };
  return tuned;
}

Tuned tune_random(const Quantities&) {
  Tuned tuned = tuned_as<RandomPrice>();
  // All rounds are alike, so a sample of them stands for the rest.
  tuned.jump = [](const Market& market, Run& run) {
    const std::int64_t samples = std::min<std::int64_t>(run.horizon(), 1 << 20);
    double gain = 0;
    for (std::int64_t sample = 0; sample < samples; ++sample) {
      const PostedPrices prices = RandomPrice().post(run.random());
      gain += gain_from_trade(prices, market.sampler().draw(run.random()));
    }
    run.advance(run.horizon());
    return run.horizon() * (market.benchmark() - gain / samples);
  };
  return tuned;
}

}  // namespace

LearnerKind fixed_kind() {
  return {"fixed", FeedbackModel::OneBit, {{"price", "1/2"}, {"buyer_price", "price"}}, tune_fixed};
}
LearnerKind random_kind() { return {"random", FeedbackModel::OneBit, {}, tune_random}; }

}  // namespace regret::trade
