#include "regretcheck/trade/game/game.hpp"

#include <fmt/format.h>

#include <numeric>

#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/game/remembered.hpp"

namespace regret::trade {
namespace {

/// Of runs times instances against an adaptive adversary, and of prices times instances.
constexpr double kMaxTableEntries = 5e7;

struct Game {
  Simulation request;
  Tuned learner;
  Opponent opponent;
  std::vector<Market> markets;
};

void add_feedback(std::vector<TraceField>& line, const Observation& observation) {
  const auto add = [&](const char* name, auto value) { line.push_back({name, value, "feedback"}); };
  if (const auto* full = std::get_if<FullFeedback>(&observation)) {
    add("s", full->values.seller);
    add("b", full->values.buyer);
  } else if (const auto* bits = std::get_if<TwoBitFeedback>(&observation)) {
    add("seller_accepts", bits->seller_accepts);
    add("buyer_accepts", bits->buyer_accepts);
  } else if (const auto* bit = std::get_if<OneBitFeedback>(&observation)) {
    add("trade", bit->trade);
  } else {
    add("gain", std::get<BanditFeedback>(observation).gain);
  }
}

template <class Environment>
double play_any_learner(const Game& game, Environment& environment, Run& run) {
  const std::unique_ptr<Learner> learner = game.learner.make();
  Random aside = Random(run.random()).split();  // so that tracing does not change the run
  std::vector<TraceField> line;
  return play_rounds(
      *learner, environment, run,
      [&](std::int64_t round, const Market& market, const PostedPrices& prices, std::optional<Valuations> drawn) {
        if (!run.tracing()) return;
        const Valuations values = drawn ? *drawn : market.sampler().draw(aside);
        line.assign({{"t", round + 1},
                     {"instance", &market - game.markets.data()},
                     {"p", prices.seller()},
                     {"q", prices.buyer()},
                     {"s", values.seller},
                     {"b", values.buyer},
                     {"gain", gain_from_trade(prices, values)}});
        add_feedback(line, reveal(learner->model(), prices, values));
        run.trace(line);
      });
}

Estimate against_iid(const Game& game, Method method, const Progress& progress) {
  const Market& market = game.markets.front();
  return mean_over_runs(game.request, progress, [&](Run& run) {
    if (method == Method::Jump) return game.learner.jump(market, run);
    if (game.learner.rounds && !run.tracing()) return game.learner.rounds(market, run);
    Stationary environment(market, run);
    return play_any_learner(game, environment, run);
  });
}

/// Adds the best fixed price's gain to each run's `losses`, which were counted from 0. That price is the best for the
/// instances' use over all runs, not for each run's: the maximum stands outside the expectation.
Estimate add_comparator(const Game& game, const std::vector<double>& losses, const std::vector<std::int64_t>& uses) {
  const std::vector<Instance>& instances = game.opponent.instances;
  std::vector<std::pair<Rational, Instance>> weighted;
  for (std::size_t j = 0; j < instances.size(); ++j) {
    std::int64_t total = 0;
    for (std::size_t run = 0; run < losses.size(); ++run) total += uses[run * instances.size() + j];
    if (total > 0) weighted.emplace_back(total, instances[j]);
  }
  const Real best = max_gft(mixture(weighted)).at.front().from;
  const Prices price = Prices::single(best.exact().value_or(Rational(best.to_double())));
  std::vector<double> gains;
  gains.reserve(instances.size());
  for (const Instance& instance : instances) gains.push_back(expected_gft(instance, price).to_double());
  Moments regrets;
  for (std::size_t run = 0; run < losses.size(); ++run) {
    regrets.add(std::inner_product(gains.begin(), gains.end(), &uses[run * gains.size()], losses[run]));
  }
  return regrets.estimate();
}

Estimate against_adversary(const Game& game, const Progress& progress) {
  const std::size_t count = game.markets.size();
  const bool adaptive = !game.opponent.average;
  std::vector<double> losses(adaptive ? game.request.runs : 0);
  std::vector<std::int64_t> uses(losses.size() * count);
  const Estimate regret = mean_over_runs(game.request, progress, [&](Run& run) {
    Chooser chooser(game.markets, game.opponent.make(), run);
    const double loss = game.learner.rounds_against && !run.tracing() ? game.learner.rounds_against(chooser, run)
                                                                      : play_any_learner(game, chooser, run);
    if (adaptive) {
      losses[run.index()] = loss;
      std::ranges::copy(chooser.uses(), &uses[run.index() * count]);
    }
    return loss;
  });
  return adaptive ? add_comparator(game, losses, uses) : regret;
}

/// Not if it takes quadrature, or the grid is so fine that it would take longer than the rounds do.
bool is_cheap_to_tabulate(const std::vector<Arc>& curve, Grid grid, const Simulation& request) {
  if (grid.size > std::max(1e5, 1.0 * request.horizon * request.runs / 16)) return false;
  return grid.size == 0 ||
         std::ranges::none_of(curve, [](const Arc& arc) { return arc.formula.contains(Kind::Integral); });
}

void check_table(const char* what, std::int64_t rows, const Opponent& opponent) {
  const double entries = static_cast<double>(rows) * opponent.instances.size();
  if (entries <= kMaxTableEntries) return;
  throw TooLarge(fmt::format("{} times the adversary's {} instances must be at most {:.0e}, but is {:.3g}", what,
                             opponent.instances.size(), kMaxTableEntries, entries));
}

}  // namespace

Prepared prepare_game(const Simulation& request, const Tuned& learner, const Opponent& opponent) {
  check_limits(request);
  if (opponent.instances.empty() || (!opponent.make && opponent.instances.size() > 1)) {
    throw InputError(fmt::format("an opponent needs one instance, or an adversary and several, but has {}",
                                 opponent.instances.size()));
  }
  check_table("K", static_cast<std::int64_t>(learner.grid.size), opponent);
  if (opponent.make && !opponent.average) check_table("--runs", request.runs, opponent);
  std::vector<std::shared_ptr<const std::vector<Arc>>> curves;
  curves.reserve(opponent.instances.size());
  for (const Instance& instance : opponent.instances) curves.push_back(remembered::curve(instance));

  const bool cheap_to_jump = is_cheap_to_tabulate(*curves.front(), learner.grid, request);  // a jump needs the table
  const char* obstacle = !learner.jump ? "this learner has none" : opponent.make ? "the adversary is not i.i.d." : "";
  const Method method =
      choose_method(request, obstacle, (learner.jump_is_faster && cheap_to_jump) || too_long_to_play(request));
  if (method == Method::Rounds || learner.jump_draws_every_round) check_playable(request);

  return [=](const Progress& progress) {
    double benchmark = 0;
    if (!opponent.make) benchmark = remembered::best_gain(opponent.instances.front());
    if (opponent.make && opponent.average) benchmark = remembered::best_gain(*opponent.average);
    Game game{request, learner, opponent, {}};
    for (std::size_t j = 0; j < curves.size(); ++j) {
      const Grid grid =
          method == Method::Jump || is_cheap_to_tabulate(*curves[j], learner.grid, request) ? learner.grid : Grid();
      game.markets.emplace_back(opponent.instances[j], learner, benchmark, tabulate(*curves[j], grid));
    }
    const Estimate regret = opponent.make ? against_adversary(game, progress) : against_iid(game, method, progress);
    return SimulationResult{.regret = regret, .parameters = learner.parameters, .method = method};
  };
}

}  // namespace regret::trade
