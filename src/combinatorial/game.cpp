#include "regretcheck/combinatorial/game.hpp"

#include "regretcheck/sim/runs.hpp"

namespace regret::combinatorial {

Estimate expected_regret(const Game& game, const Tuned& learner, const Simulation& request, const Progress& progress) {
  const double gap = game.law.gap();
  const auto stretch = static_cast<std::int64_t>(1 + 2e6 / (learner.work + 20.0 * game.set->shape().size));
  return mean_over_runs(request, progress, [&](Run& run) {
    // The learner has a stream of its own, so that under one seed all learners meet the same x* and the same noise.
    Random own = run.random().split();
    const Environment environment(*game.set, game.law, run.random());
    const std::unique_ptr<Learner> player = learner.make();
    Action action;
    double total = 0;  // of the misses
    run.in_stretches(stretch, [&](std::int64_t first, std::int64_t count) {
      for (std::int64_t round = first + 1; round <= first + count; ++round) {
        player->act(own, action);
        const int misses = environment.misses(action);
        const double loss = environment.draw_observation(misses, run.random());
        player->observe(action, loss);
        total += misses;
        if (run.tracing()) {
          const std::vector<int> arms = game.set->arms(action);
          run.trace({{"t", round}, {"arms", arms}, {"loss", loss}, {"regret", gap * total}});
        }
      }
    });
    return gap * total;
  });
}

std::vector<std::string> learner_names() {
  std::vector<std::string> names;
  for (const LearnerKind& kind : learner_kinds()) names.push_back(kind.name);
  return names;
}

const LearnerKind& learner_kind(const std::string& name) {
  return learner_kinds()[index_among("--learner", name, learner_names())];
}

}  // namespace regret::combinatorial
