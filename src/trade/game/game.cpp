#include "regretcheck/trade/game/game.hpp"

#include <fmt/format.h>

#include <numeric>

#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/game/loop.hpp"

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

/// An `Adversary` at the markets, and how often it has chosen each.
struct Chooser {
  static constexpr bool kWatches = true;

  const std::vector<Market>& markets;
  std::unique_ptr<Adversary> adversary;
  std::vector<std::int64_t> uses;
  Random nature;

  const Market& next(Random& random) {
    const std::size_t choice = adversary->choose(random);
    if (choice >= markets.size()) {
      throw InputError(
          fmt::format("an adversary must choose an instance below {}, but chose {}", markets.size(), choice));
    }
    ++uses[choice];
    return markets[choice];
  }
  Valuations draw(const Market& market) { return market.sampler().draw(nature); }
  void observe(const PostedPrices& prices, const Valuations& values) const { adversary->observe(prices, values); }
};

template <class Environment>
double play_any_learner(const Game& game, Environment& environment, Run& run) {
  const std::unique_ptr<Learner> learner = game.learner.make();
  Random aside = Random(run.random()).split();  // so that tracing does not change the run
  return play_rounds(
      *learner, environment, run,
      [&](std::int64_t round, const Market& market, const PostedPrices& prices, std::optional<Valuations> drawn) {
        if (!run.tracing()) return;
        const Valuations values = drawn ? *drawn : market.sampler().draw(aside);
        run.trace({{"t", round + 1},
                   {"instance", &market - game.markets.data()},
                   {"p", prices.seller()},
                   {"q", prices.buyer()},
                   {"s", values.seller},
                   {"b", values.buyer},
                   {"gain", gain_from_trade(prices, values)},
                   {"feedback", to_json(reveal(learner->model(), prices, values))}});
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
    Chooser chooser{game.markets, game.opponent.make(), std::vector<std::int64_t>(count), run.random().split()};
    const double loss = play_any_learner(game, chooser, run);
    if (adaptive) {
      losses[run.index()] = loss;
      std::copy(chooser.uses.begin(), chooser.uses.end(), &uses[run.index() * count]);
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
  std::vector<std::vector<Arc>> curves;
  curves.reserve(opponent.instances.size());
  for (const Instance& instance : opponent.instances) curves.push_back(gft_curve(instance));

  const bool cheap_to_jump = is_cheap_to_tabulate(curves.front(), learner.grid, request);  // a jump needs the table
  const char* obstacle = !learner.jump ? "this learner has none" : opponent.make ? "the adversary is not i.i.d." : "";
  const Method method =
      choose_method(request, obstacle, (learner.jump_is_faster && cheap_to_jump) || too_long_to_play(request));
  if (method == Method::Rounds || learner.jump_draws_every_round) check_playable(request);

  return [=](const Progress& progress) {
    double benchmark = 0;
    if (!opponent.make) benchmark = maximum(curves.front()).value.to_double();
    if (opponent.make && opponent.average) benchmark = max_gft(*opponent.average).value.to_double();
    Game game{request, learner, opponent, {}};
    for (std::size_t j = 0; j < curves.size(); ++j) {
      const Grid grid =
          method == Method::Jump || is_cheap_to_tabulate(curves[j], learner.grid, request) ? learner.grid : Grid();
      game.markets.emplace_back(opponent.instances[j], learner, benchmark, tabulate(curves[j], grid));
    }
    const Estimate regret = opponent.make ? against_adversary(game, progress) : against_iid(game, method, progress);
    return SimulationResult{.regret = regret, .parameters = learner.parameters, .method = method};
  };
}

}  // namespace regret::trade
