// Blind-Exp3 (Section 4). An exploring round shows itself by its two prices, one of which is the explored grid price.
//
// Rounding can hide that: the second price may be printed as the first, or as another grid price. The tester therefore
// reports a trade mostly on rounds that it can read, since without a trade no reading changes the weights. A trade on a
// round that looks like exploitation costs the next round a little blur, and later ones the slack of a few rewards.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "regretcheck/oracle/learners/grid.hpp"

namespace regret::oracle {
namespace blind {
namespace {

/// The most that a uniform second price is read as one given grid price.
constexpr double kHidden = 4 * kPriceTolerance;
constexpr std::size_t kBins = 16;

double step_of(const Start& start) { return start.eta * start.prices / start.gamma; }

/// A count that a sum of independent trials with this mean passes with probability below `kNeglected`: it reaches m
/// with probability at most mean^m/m!.
int most_successes(double mean) {
  int count = 0;
  for (double log_tail = std::log(mean); log_tail > std::log(kNeglected); ++count) {
    log_tail += std::log(mean / (count + 2));
  }
  return count;
}

/// A learner with the same weights, which depend on eta/gamma alone, that explores in every other round.
std::unique_ptr<trade::Learner> eager_twin(Start start) {
  start.eta /= 2 * start.gamma;
  start.gamma = 0.5;
  return trade_learner(start);
}

Chance about(double probability, double blur) { return Chance{probability, probability, probability}.blurred(blur); }

Subject event(const std::string& does, std::string among, std::optional<std::string> depends_on) {
  return {does + among, std::move(among), [does](std::size_t) { return does; }, std::move(depends_on)};
}

Subject second_price(const std::string& name, const std::string& range, const std::string& side) {
  const auto does = [=](std::size_t bin) {
    return fmt::format("draws {} in part {} of {} equal parts of {}", name, bin + 1, kBins, range);
  };
  return {"value of " + name, "explorations that toss " + side, does, ""};
}

class BlindModel final : public Model {
 public:
  BlindModel(const Start& start, bool may_underflow)
      : start_(start), grid_(tested_grid(start)), learner_(eager_twin(start)), weights_(grid_, may_underflow) {
    coin_.set({1 - start.gamma, start.gamma});
    coin_.blur += start.gamma * kHidden;
    weights_.law().blur += hidden_share();
    uniform_.slack += 2 * unclear_share();
    bins_.blur += 2 * unclear_share();
  }

  const Law& law() const override { return weights_.law(); }

  Move read(const Action& action) const override {
    const double p = action.seller_price, q = action.buyer_price;
    if (p < -kPriceTolerance || q > 1 + kPriceTolerance || p > q + kPriceTolerance) {
      refuse_prices(action, "budget balance needs 0 <= p <= q <= 1");
    }
    const auto low = grid_index(grid_, p), high = grid_index(grid_, q);
    if (!low && !high) refuse_prices(action, "Blind-Exp3 posts to at least one agent a price of " + describe(grid_));
    if (low && high) return {low == high ? Move::Kind::Plays : Move::Kind::Unclear, *low};
    return {Move::Kind::Explores, low ? *low : *high, low ? q : p};
  }

  void examine(const Move& move, Examiner& examiner) const override {
    examiner.observe(explores_, coin_, move.kind != Move::Kind::Plays);
    if (move.kind == Move::Kind::Plays) {
      if (exploited_) examiner.observe(chases_trade_, law().chance_of(*exploited_), move.choice == *exploited_);
      if (exploited_ && explored_)
        examiner.observe(credits_old_, law().chance_of(*explored_), move.choice == *explored_);
      examiner.observe(price_, law(), move.choice);
      return;
    }
    examiner.observe(both_on_grid_, about(0, unclear_share() / (1 - kHidden)), move.kind == Move::Kind::Unclear);
    if (move.kind == Move::Kind::Explores) examine_estimator(move, examiner);
  }

  void learn(const Move& move, const Feedback& feedback) override {
    ++rounds_;
    exploited_.reset();
    if (move.kind == Move::Kind::Explores) {
      explored_ = move.choice;
      if (feedback.trade) reward(move.choice);
    }
    if (in_doubt_) {
      const int doubtful = most_successes(rounds_ * start_.gamma * kHidden);
      weights_.law().slack += (doubtful - std::exchange(doubtful_rewards_, doubtful)) * step_of(start_);
    } else if (feedback.trade && move.kind == Move::Kind::Plays) {
      in_doubt_ = true;
      exploited_ = move.choice;
      weights_.law().blur += 2 * hidden_share();
    }
  }

  std::vector<std::vector<Chance>> readings() const override {
    return {chances(law()), rescaled(chances(law()), 1 - start_.gamma, start_.gamma / grid_.size)};
  }

 private:
  /// Bounds on the explorations among the rounds that look like exploitation, and the unclear among the explorations.
  double hidden_share() const { return start_.gamma * kHidden / std::max(1 - start_.gamma, kHidden); }
  double unclear_share() const { return kHidden * grid_.size; }

  /// Has the learner post until it explores the same price as the candidate did, and lets that trade.
  void reward(std::size_t index) {
    for (const double price = grid_.price(index);;) {
      const trade::PostedPrices prices = learner_->post(random_);
      if (learner_->listening() && (prices.seller() == price || prices.buyer() == price)) break;
    }
    learner_->receive(trade::OneBitFeedback{true});
    weights_.follow(*learner_, step_of(start_));
  }

  void examine_estimator(const Move& move, Examiner& examiner) const {
    examiner.observe(explored_price_, uniform_, move.choice);
    const auto leads = [this](std::size_t i) { return law().leads(i); };
    examiner.observe(explores_leader_, uniform_.chance(leads), leads(move.choice));

    const double price = grid_.price(move.choice);
    const bool heads = move.second < price;
    examiner.observe(price < 0.5 ? low_heads_ : high_heads_, about(price, 2 * unclear_share()), heads);
    const double along = heads ? move.second / price : (move.second - price) / (1 - price);
    examiner.observe(heads ? seller_draw_ : buyer_draw_, bins_, std::clamp<double>(along * kBins, 0, kBins - 1));
    examiner.observe(near_end_, about(0.02, 2 * unclear_share()), std::min(along, 1 - along) < 0.01);
  }

  Start start_;
  trade::Grid grid_;
  std::unique_ptr<trade::Learner> learner_;
  Random random_{0};
  GridLaw weights_;
  Law coin_{2}, uniform_{grid_.size}, bins_{kBins};
  std::optional<std::size_t> explored_;   ///< most recently
  std::optional<std::size_t> exploited_;  ///< in the last round, with the episode's first such trade
  bool in_doubt_ = false;                 ///< a trade may have rewarded a hidden exploration
  int rounds_ = 0, doubtful_rewards_ = 0;

  Subject explores_{"choice whether to explore", "rounds", [](std::size_t) { return "explores"; },
                    fmt::format("gamma = {}", start_.gamma)};
  Subject price_ = price_subject(grid_, "exploiting rounds");
  Subject explored_price_{"explored price", "explorations",
                          [this](std::size_t i) { return fmt::format("explores the price {:.4g}", grid_.price(i)); },
                          fmt::format("K = {}", grid_.size)};
  Subject explores_leader_ =
      event("explores a leading price, where exploration should be uniform,", "explorations", "");
  Subject both_on_grid_ = event("posts two different grid prices, where one should be a uniform draw,", "explorations",
                                explored_price_.depends_on);
  Subject low_heads_ = event("tosses Heads and posts (U, p)", "explorations of a price p below 1/2", "");
  Subject high_heads_ = event("tosses Heads and posts (U, p)", "explorations of a price p from 1/2 up", "");
  Subject seller_draw_ = second_price("U", "[0, p]", "Heads");
  Subject buyer_draw_ = second_price("V", "[p, 1]", "Tails");
  Subject near_end_ = event("draws U or V within 1% of an end of its range", "explorations", "");
  Subject chases_trade_ = event("learns from a trade while exploiting: it posts that price again", "cases", "");
  Subject credits_old_ = event("learns from a trade while exploiting: it posts the price last explored", "cases", "");
};

/// Whether to report a trade on an exploration that can be read.
using Wish = std::function<bool(const Situation&)>;

Policy granting(Wish wish) {
  return [wish = std::move(wish)](const Situation& now) {
    if (now.move.kind == Move::Kind::Explores) return Feedback{.trade = wish(now)};
    return Feedback{.trade = now.move.kind == Move::Kind::Plays && now.round == now.length - 2};
  };
}

bool never(const Situation&) { return false; }
bool always(const Situation&) { return true; }

/// Rewards all but the leaders, so that the weights grow side by side and any missed or miscounted reward stays in
/// view.
bool chase(const Situation& now) { return !now.law.leads(now.move.choice); }

bool chase_all_but_lowest(const Situation& now) { return now.move.choice != 0 && chase(now); }

Feedback lowest_exploited(const Situation& now) {
  return {.trade = now.move.kind == Move::Kind::Plays && now.move.choice == 0};
}

/// Rewards only the hindmost, so that no weight is ever more than a step behind.
bool level(const Situation& now) {
  for (std::size_t i = 0; i < now.law.size(); ++i) {
    if (now.law[i] * 1.001 < now.law[now.move.choice]) return false;
  }
  return true;
}

/// Rewards the first price explored until it has this probability.
Wish raising(double goal) {
  return [goal, target = std::optional<std::size_t>()](const Situation& now) mutable {
    if (!target) target = now.move.choice;
    return now.move.choice == *target && now.law[*target] < goal;
  };
}

/// Rewards the lowest price until the rest are `depth` behind in log-weight, and then the highest.
Wish comeback(double depth) {
  return [depth, lead = 0.0, returning = false](const Situation& now) mutable {
    returning = returning || lead >= depth || now.round >= now.length * 2 / 5;
    if (lead < -20 || now.move.choice != (returning ? now.law.size() - 1 : 0)) return false;
    lead += returning ? -step_of(now.start) : step_of(now.start);
    return true;
  };
}

/// Few updates, since each adds to the slack, unless they are so small that it takes many to move the weights.
bool sparse_chase(const Situation& now) {
  const double updates = std::max(500.0, 1500 / step_of(now.start));
  return chase(now) && now.random.bernoulli(updates / (now.length * now.start.gamma));
}

std::vector<Scenario> scenarios(const Pins& pins, int pass, Random& random) {
  // A reward raises a log-weight by `step`.
  const auto with = [&pins](double prices, double gamma, double step) {
    return Start{.learner = Learner::BlindExp3,
                 .prices = static_cast<std::int64_t>(pins.get("K", prices)),
                 .eta = pins.get("eta", std::round(1e9 * step * gamma / prices) / 1e9),
                 .gamma = pins.get("gamma", gamma)};
  };
  const auto any = [&random](const std::vector<double>& values) { return one_of(values, random); };
  const std::string chased = "as the estimates of all prices grow side by side";
  const std::string held = "while one price is kept ahead and no trade occurs";
  return {
      {"while all weights are equal", with(5, 0.2, 1), 1000, granting(never)},
      {chased, with(any({3, 4}), 0.9, 1), 1800, granting(chase)},
      {"in the first rounds after a start, which must begin afresh", with(4, 0.5, 8), 6, granting(always), 50},
      {"in the first rounds after a start", with(4, 0.25, 64), 4, granting(never), 100},
      {held, pass == 0 ? with(64, 0.1, 5) : with(512, 0.1, 6.7), 2500, granting(raising(0.65))},
      {chased, with(3, 0.53, 11.7), 800, granting(chase)},
      {held, with(2, 0.34, 2.4), 1000, granting(raising(0.9))},
      {"when weights grow past the range of a double", with(any({2, 4}), 0.5, 50), 700, granting(level)},
      {"at a large learning rate", with(2, 0.5, 200), 100, granting(chase)},
      {"after a price has fallen far behind, where a floor under the weights would show", with(2, 0.5, 50), 450,
       granting(comeback(2000))},
      {"after a price has fallen behind and caught up", with(2, 0.5, 7), 160, granting(comeback(65))},
      {held, with(32, 0.2, 7), 800, granting(raising(0.95))},
      {"while one price has all the weight", with(64, 0.02, 30), 1200, granting(raising(1 - 1e-9))},
      {chased, with(any({7, 10, 16}), 0.8, 2), 800, granting(chase)},
      {"on a grid whose prices times K are not all whole in floating point", with(49, 0.6, 6.5), 500, granting(chase)},
      {"at a small exploration rate", with(4, 0.001, 3), 1000, granting(always)},
      {"while one price is left far behind", with(4, 0.5, 23), 500, granting(chase_all_but_lowest)},
      {"when one price trades in exploiting rounds, which must teach it nothing", with(2, 0.5, 0.06), 500,
       lowest_exploited},
      {"at a small learning rate", with(5, 0.3, 0.1), 800, granting(raising(0.8))},
      {"in a long episode", with(8, 0.4, 3), long_length(1700, pass), granting(sparse_chase)},
  };
}

void scale_exploration(Start& start, double factor) { start.gamma = std::min(start.gamma * factor, 0.999999); }

std::vector<Suspect> suspects() {
  std::vector<Suspect> all{
      {"its estimate of a trade is 1/gamma, not K/gamma", [](Start& s) { s.eta /= s.prices; }},
      {"its estimate of a trade is K, not K/gamma", [](Start& s) { s.eta *= s.gamma; }},
      {"its estimate of a trade is 1, not K/gamma", [](Start& s) { s.eta *= s.gamma / s.prices; }},
      {"its estimate of a trade is (K - 1)/gamma, not K/gamma", [](Start& s) { s.eta *= 1 - 1.0 / s.prices; }},
      {"its estimate of a trade is (K + 1)/gamma, not K/gamma", [](Start& s) { s.eta *= 1 + 1.0 / s.prices; }},
      {"it swaps eta and gamma",
       [](Start& s) {
         std::swap(s.eta, s.gamma);
         scale_exploration(s, 1);
       }},
  };
  suspect_learning_rate(all);
  suspect_rate(all, "its exploration rate gamma is {} times the one given", scale_exploration);
  suspect_rate(all, "it explores {} times as often as gamma, yet divides its estimate by gamma",
               [](Start& s, double x) {
                 const double given = s.gamma;
                 scale_exploration(s, x);
                 s.eta *= s.gamma / given;
               });
  return all;
}

}  // namespace
}  // namespace blind

Rules blind_exp3_rules() {
  return {.parameters = {"K", "eta", "gamma"},
          .default_rounds = 210'000,
          .player = trade_player,
          .model = [](const Start& start, bool lax) { return std::make_unique<blind::BlindModel>(start, lax); },
          .scenarios = blind::scenarios,
          .suspects = blind::suspects()};
}

}  // namespace regret::oracle
