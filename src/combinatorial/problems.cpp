#include "regretcheck/combinatorial/problems.hpp"

#include <fmt/format.h>

#include <cmath>

#include "regretcheck/combinatorial/setup.hpp"
#include "regretcheck/sim/runs.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

/// More than a week's work for a core.
constexpr double kMaxOperations = 1e16;

struct Ready {
  Game game;
  Tuned learner;

  SimulationResult play(const Simulation& request, const Progress& progress) const {
    SimulationResult result = learner.result;
    result.regret = expected_regret(game, learner, request, progress);
    return result;
  }
};

Ready make_ready(const Setup& setup, const Simulation& request, const LearnerKind& kind) {
  const SharedSet set = setup.graph ? setup.graph : action_set(setup.problem, setup.k, setup.n);
  const Quantities quantities =
      read_quantities(setup, request, kind.parameters, {{"lnN", Rational(set->shape().log_count)}});
  const Game game{set, read_law(setup, quantities, !request.has("no-clip"))};
  Tuned learner = kind.tune(game, quantities);

  SimulationResult& result = learner.result;
  result.parameters.update(
      {{"k", setup.k}, {"d", setup.dimension()}, {"sigma", game.law.sigma}, {"eps", game.law.eps}});
  if (const Bound lower = lower_bound(setup, quantities, game.law.clipped); lower.value) {
    result.lower_bound = rounded_value(lower.source, *lower.value);
    result.lower_bound_source = lower.source;
  } else {
    result.notes.push_back("no lower bound: " + lower.source);
  }
  return {game, std::move(learner)};
}

/// Pilot runs try eps = 1/2, 1/4, ... down to sigma/sqrt(T). The answer comes from other runs, since the largest of
/// several noisy means overstates its own expectation.
SimulationResult play_worst_eps(const Setup& setup, const Simulation& request, const LearnerKind& kind, double sigma,
                                const Progress& progress) {
  const int tries = std::max(1, static_cast<int>(std::log2(std::sqrt(request.horizon) / sigma)));
  Simulation pilot = request;
  pilot.seed = Random(request.seed).bits();
  pilot.runs = std::max<std::int64_t>(4, request.runs / 4);
  pilot.trace.clear();
  pilot.tracer = nullptr;
  double done = 0;
  const auto play = [&](Simulation stage, int halvings) {
    stage.settings["eps"] = fmt::format("2^-{}", halvings);
    SimulationResult result = make_ready(setup, stage, kind).play(stage, [&](double part) {
      if (progress) progress((done + part * stage.runs) / (tries * pilot.runs + request.runs));
    });
    done += stage.runs;
    return result;
  };
  std::vector<double> regrets;
  for (int halvings = 1; halvings <= tries; ++halvings) regrets.push_back(play(pilot, halvings).regret.mean);
  const auto worst = static_cast<int>(std::ranges::max_element(regrets) - regrets.begin()) + 1;
  SimulationResult result = play(request, worst);
  if (worst == 1 || worst == tries) result.notes.emplace_back("the worst eps is at an end of the range tried");
  return result;
}

Prepared prepare_game(const Simulation& request) { return prepare_with(request, learner_kind(request.learner)); }

Problem declare(std::string name, std::string summary, std::string example, std::vector<ProblemOption> options) {
  using Takes = ProblemOption::Takes;
  options.push_back({"noise", "KIND", "correlated (the paper's, and the default) or independent"});
  options.push_back({"no-clip", "", "let losses leave [0, 1]", Takes::Nothing});
  options.push_back({"worst-eps", "", "use the eps among 1/2, 1/4, ... that costs this learner most", Takes::Nothing});
  return {std::move(name), std::move(summary), std::move(example), std::move(options), learner_names(), prepare_game};
}

}  // namespace

Prepared prepare_with(const Simulation& request, const LearnerKind& kind) {
  choose_method(request, "a learner's next action depends on every loss that it has seen");
  check_playable(request);
  const Setup setup = read_setup(request);
  Ready ready = make_ready(setup, request, kind);
  if (const double work = ready.learner.work * request.horizon * request.runs; work > kMaxOperations) {
    throw TooLarge(
        fmt::format("--horizon times --runs times the operations of a round must be at most {:.0e}, but is {:.3g}",
                    kMaxOperations, work));
  }
  if (!request.has("worst-eps")) {
    return [request, ready = std::move(ready)](const Progress& progress) { return ready.play(request, progress); };
  }
  if (request.settings.contains("eps")) throw InputError("--worst-eps chooses eps, so --set eps cannot be given too");
  return [setup, request, kind, sigma = ready.game.law.sigma](const Progress& progress) {
    return play_worst_eps(setup, request, kind, sigma, progress);
  };
}

const std::vector<Problem>& problems() {
  static const std::vector<Problem> all{
      declare("multitask", "k bandits at once, seen through the sum of their losses",
              "--k 4 --n 4 --learner exp2 --horizon 1e5",
              {{"k", "K", "the number of tasks"}, {"n", "N", "the arms of each"}}),
      declare("path", "shortest paths, seen through their total length", "--graph grid --n 4 --learner thompson",
              {{"k", "K", "the edges of a path"},
               {"n", "N", "the choices in a layer, or the vertices in a row of the grid"},
               {"graph", "FILE|grid", "in place of the paper's layered graph"}}),
      declare("ranking", "matchings of k elements to n positions", "--k 3 --n 6 --learner exp2",
              {{"k", "K", "the number of elements"}, {"n", "N", "the number of positions, at least k"}})};
  return all;
}

SimulationResult simulate(const Simulation& request, const Progress& progress) {
  check_limits(request);
  return prepare_game(request)(progress);
}

}  // namespace regret::combinatorial
