// The protocol, round by round. It is a template so that a learner's own file can compile it for that learner's type;
// that draws the same random numbers, and gives the same result, as playing it through the virtual functions.
#pragma once

#include "regretcheck/sim/runs.hpp"
#include "regretcheck/trade/game/adversary.hpp"
#include "regretcheck/trade/game/market.hpp"

namespace regret::trade {

inline constexpr std::int64_t kStretch = 4096;

/// One market in every round. It takes no notice of valuations, so those that nobody needs are not drawn.
class Stationary {
 public:
  Stationary(const Market& market, Run& run) : market_(market), random_(run.random().split()) {}

  static bool watches() { return false; }
  const Market& next(Random&) const { return market_; }
  Valuations draw(const Market&) {
    if (left_ == 0) {
      market_.sampler().fill(batch_, random_);
      left_ = batch_.size();
    }
    return batch_[--left_];
  }
  void observe(const PostedPrices&, const Valuations&) const {}

 private:
  const Market& market_;
  Random random_;
  std::array<Valuations, 64> batch_;
  std::size_t left_ = 0;
};

/// An `Adversary` at the markets, and how often it has chosen each.
class Chooser {
 public:
  Chooser(std::span<const Market> markets, std::unique_ptr<Adversary> adversary, Run& run)
      : markets_(markets),
        adversary_(std::move(adversary)),
        watches_(adversary_->reads_valuations()),
        uses_(markets.size()),
        nature_(run.random().split()) {}

  bool watches() const { return watches_; }
  const Market& next(Random& random) {
    const std::size_t choice = adversary_->choose(random);
    if (choice >= markets_.size()) refuse(choice);
    ++uses_[choice];
    return markets_[choice];
  }
  Valuations draw(const Market& market) { return market.sampler().draw(nature_); }
  void observe(const PostedPrices& prices, const Valuations& values) const { adversary_->observe(prices, values); }
  const std::vector<std::int64_t>& uses() const { return uses_; }

 private:
  [[noreturn]] void refuse(std::size_t choice) const;

  std::span<const Market> markets_;
  std::unique_ptr<Adversary> adversary_;
  bool watches_;
  std::vector<std::int64_t> uses_;
  Random nature_;
};

struct Unrecorded {
  void operator()(const auto&...) const {}
};

/// Plays a whole run and returns its regret. `record(round, market, prices, values)` gets no valuations if none were
/// drawn.
template <class Player, class Environment, class Record>
double play_rounds(Player& learner, Environment& environment, Run& run, Record record) {
  double regret = 0;
  run.in_stretches(kStretch, [&](std::int64_t first, std::int64_t count) {
    Random random = run.random();  // a copy stays in registers
    double loss = 0;
    for (std::int64_t round = first; round < first + count; ++round) {
      const Market& market = environment.next(random);
      if constexpr (std::is_same_v<Record, Unrecorded> && std::is_same_v<Environment, Stationary> &&
                    requires { &Player::coast; }) {
        round += learner.coast(random, market, first + count - round, loss);
        if (round == first + count) break;
      }
      const PostedPrices prices = learner.post(random);
      const double* expected = market.expected_gain(prices);
      if (!environment.watches() && expected != nullptr && !learner.listening()) {
        loss += market.benchmark() - *expected;
        environment.observe(prices, {});
        record(round, market, prices, std::nullopt);
        continue;
      }
      const Valuations values = environment.draw(market);
      loss += market.benchmark() - (expected != nullptr ? *expected : gain_from_trade(prices, values));
      if constexpr (requires { typename Player::Feedback; }) {
        learner.observe(Player::Feedback::of(prices, values));
      } else {
        learner.receive(reveal(learner.model(), prices, values));
      }
      environment.observe(prices, values);
      record(round, market, prices, values);
    }
    run.random() = random;
    regret += loss;
  });
  return regret;
}

/// `make` and the loops for a learner of a final type, built from `arguments`.
template <class Player, class... Arguments>
Tuned tuned_as(Arguments... arguments) {
  const auto play = [=](auto& environment, Run& run) {
    Player learner(arguments...);
    return play_rounds(learner, environment, run, Unrecorded());
  };
  Tuned tuned{.make = [=] { return std::make_unique<Player>(arguments...); }};
  tuned.rounds = [=](const Market& market, Run& run) __attribute__((flatten)) {
    Stationary environment(market, run);
    return play(environment, run);
  };
  tuned.rounds_against = play;
  return tuned;
}

/// The same, for one that posts prices of a grid, which is its first argument and its parameter K.
template <class Player, class... Arguments>
Tuned tuned_on_grid(Grid grid, Arguments... arguments) {
  Tuned tuned = tuned_as<Player>(grid, arguments...);
  tuned.parameters["K"] = grid.size;
  tuned.grid = grid;
  return tuned;
}

}  // namespace regret::trade
