// Price-Hedge (Section 2.2). Its weights follow from the feedback alone, so the tester can give it any law it likes.
#include <algorithm>
#include <bit>
#include <cmath>

#include "regretcheck/oracle/learners/grid.hpp"

namespace regret::oracle {
namespace hedge {
namespace {

class HedgeModel final : public Model {
 public:
  HedgeModel(const Start& start, bool may_underflow)
      : grid_(tested_grid(start)), learner_(trade_learner(start)), eta_(start.eta), weights_(grid_, may_underflow) {}

  const Law& law() const override { return weights_.law(); }

  Move read(const Action& action) const override {
    const auto index = grid_index(grid_, action.seller_price);
    if (!index || index != grid_index(grid_, action.buyer_price)) {
      refuse_prices(action, "Price-Hedge posts to both agents one price of " + describe(grid_));
    }
    return {.choice = *index};
  }

  void examine(const Move& move, Examiner& examiner) const override { examiner.observe(price_, law(), move.choice); }

  void learn(const Move&, const Feedback& feedback) override {
    if (feedback.seller >= feedback.buyer) return;
    learner_->receive(trade::FullFeedback{{feedback.seller, feedback.buyer}});
    // The rounding of b - s is relative to 1, not to the gain.
    weights_.law().slack += kSingleRounding * eta_;
    weights_.follow(*learner_, eta_ * (feedback.buyer - feedback.seller));
  }

  std::vector<std::vector<Chance>> readings() const override { return {chances(law())}; }

 private:
  trade::Grid grid_;
  std::unique_ptr<trade::Learner> learner_;
  double eta_;
  GridLaw weights_;
  Subject price_ = price_subject(grid_, "rounds");
};

/// Where a valuation lies between two prices of the grid.
enum class Placing { Inside, Ties, NearTies };

bool can_tie(const Start& start) { return std::has_single_bit(static_cast<std::uint64_t>(start.prices)); }

/// How far a valuation lies beyond the outermost price that trades, in steps of the grid.
double overhang(const Situation& now, Placing placing) {
  const double near = 0x1p-18 * now.law.size();  // single precision still tells this from a tie
  if (placing == Placing::Ties && can_tie(now.start) && now.random.bernoulli(0.6)) return 0;
  if (placing == Placing::NearTies) return now.random.bernoulli(0.5) ? near : 1 - near;
  return 0.02 + 0.96 * now.random.uniform();
}

/// Valuations at which exactly the prices `first` to `last` trade. The price 1 trades only at a tie.
Feedback reward(const Situation& now, std::size_t first, std::size_t last, Placing placing = Placing::Inside) {
  const double size = now.law.size();
  return {.seller = (first + 1 - overhang(now, placing)) / size,
          .buyer = std::min((last + 1 + overhang(now, placing)) / size, 1.0)};
}

Feedback no_trade(const Situation& now) {
  const Feedback reversed = reward(now, 0, now.random.below(now.law.size() - 1));
  return {.seller = reversed.buyer, .buyer = reversed.seller};
}

/// Rewards a range of prices that holds the least likely one and not the likeliest. The log-weights stay close as they
/// grow, so a small error in each gain adds up to a large one in the law.
Feedback chase(const Situation& now, Placing placing) {
  const std::size_t reach = now.law.size() - (placing == Placing::Ties && can_tie(now.start) ? 0 : 1);
  std::size_t lowest = now.random.below(reach);
  std::size_t highest = lowest;
  for (std::size_t i = 0; i < reach; ++i) {
    if (now.law[i] < now.law[lowest]) lowest = i;
    if (now.law[i] > now.law[highest]) highest = i;
  }
  const std::size_t from = highest < lowest ? highest + 1 : 0;
  const std::size_t to = highest > lowest ? highest : reach;
  const std::size_t first = from + now.random.below(lowest - from + 1);
  return reward(now, first, lowest + now.random.below(to - lowest), placing);
}

Policy chasing(Placing placing) {
  return [placing](const Situation& now) { return chase(now, placing); };
}

/// Valuations that rewards never have: 0 or 1, below the lowest price, equal, or with no price between them.
Feedback stray(const Situation& now) {
  if (now.round % 2 == 0) return chase(now, Placing::Ties);
  const auto anywhere = [&now] {
    const std::size_t below = now.random.below(now.law.size());
    return (below + overhang(now, Placing::Inside)) / now.law.size();
  };
  const double seller = now.random.bernoulli(0.3) ? 0 : anywhere();
  if (now.random.bernoulli(0.1)) return {.seller = seller, .buyer = seller};
  return {.seller = seller, .buyer = can_tie(now.start) && now.random.bernoulli(0.2) ? 1 : anywhere()};
}

/// Rewards one price until it has this probability, and then holds the law still.
Policy raising(double goal) {
  return [goal, target = std::optional<std::size_t>()](const Situation& now) mutable {
    if (!target) target = now.random.below(now.law.size() - 1);
    return now.law[*target] < goal ? reward(now, *target, *target) : no_trade(now);
  };
}

/// Gives the largest gain there is to the prices above the lowest, and then lets the lowest make it up in small ones.
Feedback catch_up(const Situation& now) {
  if (now.round == 0) return reward(now, 1, now.law.size() - 2);
  return now.law[0] < 0.5 ? reward(now, 0, 0) : no_trade(now);
}

/// Rewards the lower half of the grid until the rest is `depth` behind in log-weight, and then the upper half.
Policy comeback(double depth) {
  return [depth, lead = 0.0, returning = false](const Situation& now) mutable {
    const std::size_t half = now.law.size() / 2;
    returning = returning || lead >= depth || now.round >= now.length * 2 / 5;
    if (lead < -20 || now.law.size() < 3) return no_trade(now);
    const Feedback feedback = returning ? reward(now, half, now.law.size() - 2) : reward(now, 0, half - 1);
    lead += (returning ? -1 : 1) * now.start.eta * (feedback.buyer - feedback.seller);
    return feedback;
  };
}

/// Rewards every price alike, which must change nothing, and tells them apart only at the end.
Feedback flood(const Situation& now) {
  if (now.round < now.length - 100) return reward(now, 0, now.law.size() - 2);
  return now.round % 8 == 0 ? chase(now, Placing::Inside) : no_trade(now);
}

/// Few updates, since each adds to the slack, unless eta is so small that it takes many to move the weights.
Feedback sparse_chase(const Situation& now) {
  const double updates = std::max(400.0, 3000 / now.start.eta);
  return now.random.bernoulli(updates / now.length) ? chase(now, Placing::Inside) : no_trade(now);
}

Feedback opening(const Situation& now) { return now.round < 2 ? no_trade(now) : reward(now, 0, 0); }

std::vector<Scenario> scenarios(const Pins& pins, int pass, Random& random) {
  const auto with = [&pins](double prices, double eta) {
    return Start{.learner = Learner::PriceHedge,
                 .prices = static_cast<std::int64_t>(pins.get("K", prices)),
                 .eta = pins.get("eta", eta)};
  };
  const auto any = [&random](const std::vector<double>& values) { return one_of(values, random); };
  const std::string chased = "as the gains of all prices grow side by side";
  const std::string held = "while one price is kept ahead and no trade occurs";
  return {
      {"while all weights are equal", with(any({2, 5, 16}), 1), 600, no_trade},
      {"in the first rounds after a start, which must begin afresh", with(8, 32), 5, opening, 60},
      // The more rivals the leader has, the more its share says of eta. The first pass spares a slow candidate.
      {held, pass == 0 ? with(64, 20) : with(512, 50), 2500, raising(0.65)},
      {chased, with(any({3, 5, 7}), 4), 600, chasing(Placing::Inside)},
      {chased, with(any({6, 10, 12}), 24), 400, chasing(Placing::Inside)},
      {"when valuations tie with the grid, where ties trade", with(4, 4), 200, chasing(Placing::Ties)},
      {"when valuations tie with the grid, where ties trade", with(any({2, 8, 32}), 16), 200, chasing(Placing::Ties)},
      {"when valuations nearly tie with the grid", with(any({4, 8}), 8), 200, chasing(Placing::NearTies)},
      {"when valuations may be 0, or have no price between them", with(any({3, 4}), 4.7), 400, stray},
      {"when weights grow past the range of a double", with(5, 50), 500, flood},
      {"after a price has fallen far behind, where a floor under the weights would show", with(5, 50), 330,
       comeback(2000)},
      {"after a price has fallen behind and caught up", with(5, 5), 130, comeback(70)},
      {held, with(3, 0.5), 1000, raising(0.85)},
      {held, with(64, 30), 800, raising(0.97)},
      {"while one price has all the weight", with(64, 50), 1200, raising(1 - 1e-9)},
      {chased, with(any({100, 300}), 8), 200, chasing(Placing::Inside)},
      {"while many prices have weights that differ a little", with(40, 0.7), 500, chasing(Placing::Inside)},
      {"after one gain near 1, made up by many small ones", with(64, 23), 300, catch_up},
      {"at a small learning rate", with(4, any({0.01, 0.05})), 1000, raising(0.8)},
      {"in a long episode", with(16, 12), long_length(1700, pass), sparse_chase},
  };
}

/// Leaving a tie out of the trade is moving the valuation a little inwards.
void exclude_ties(Feedback& feedback, double seller, double buyer) {
  feedback.seller = std::min(feedback.seller + seller * 1e-9, 1.0);
  feedback.buyer = std::max(feedback.buyer - buyer * 1e-9, 0.0);
}

std::vector<Suspect> suspects() {
  std::vector<Suspect> all{
      {"it needs s < p for a trade, where ties should trade", {}, [](auto&, Feedback& f) { exclude_ties(f, 1, 0); }},
      {"it needs p < b for a trade, where ties should trade", {}, [](auto&, Feedback& f) { exclude_ties(f, 0, 1); }},
      {"it needs s < p < b for a trade, where ties should trade",
       {},
       [](auto&, Feedback& f) { exclude_ties(f, 1, 1); }},
  };
  suspect_learning_rate(all);
  return all;
}

}  // namespace
}  // namespace hedge

Rules price_hedge_rules() {
  return {.parameters = {"K", "eta"},
          .default_rounds = 210'000,
          .player = trade_player,
          .model = [](const Start& start, bool lax) { return std::make_unique<hedge::HedgeModel>(start, lax); },
          .scenarios = hedge::scenarios,
          .suspects = hedge::suspects()};
}

}  // namespace regret::oracle
