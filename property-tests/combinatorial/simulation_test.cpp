// Simulations against closed forms. Each comparison rejects a correct program with probability below 1e-6.
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "combinatorial/small_sets.hpp"
#include "regretcheck/combinatorial/belief.hpp"
#include "regretcheck/combinatorial/quantities.hpp"
#include "regretcheck/combinatorial/setup.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::combinatorial {
namespace {

std::optional<double> exactly(const Simulation& request, const std::string& name) {
  const Info all = info(request);
  const auto row = std::ranges::find(all.rows, name, &Info::Row::name);
  if (row == all.rows.end()) throw std::logic_error("no row " + name);
  return row->value ? std::optional(row->value->to_double()) : std::nullopt;
}

bool consistent(const Estimate& estimate, double value) { return agreement(estimate, {value, 0}) > 1e-7; }

Simulation with(Simulation request, const std::string& option, const std::string& value = "true") {
  request.options[option] = {value};
  return request;
}

TEST(Info, HasTheReferenceValues) {
  const auto clipping = [](int k, int n, int horizon) {
    return exactly(request_for("multitask", k, n, horizon), "clip_probability").value();
  };
  EXPECT_NEAR(clipping(1, 2, 2) / 4.80344882827e-14, 1, 1e-11);
  EXPECT_NEAR(clipping(4, 4, 64) / 6.71338516865e-30, 1, 1e-11);
  EXPECT_NEAR(clipping(8, 4, 10000) / 4.31836696023e-56, 1, 1e-11);
  const Simulation two_arms = request_for("multitask", 1, 2, 10);
  EXPECT_NEAR(*exactly(two_arms, "bayes_regret") / *exactly(two_arms, "sigma") / std::sqrt(20), 0.207454097249, 1e-11);
}

TEST(Info, HasEachProblemsConstants) {
  const double sigma = 1 / std::sqrt(192 + 96 * std::log(1e4)), unit = sigma * 8 * std::sqrt(32 * 1e4);
  const auto of = [](const std::string& problem, const std::string& name) {
    return exactly(request_for(problem, 4, 8, 10000), name).value();
  };
  EXPECT_DOUBLE_EQ(of("multitask", "lower_bound"), unit / 16);
  EXPECT_DOUBLE_EQ(of("path", "lower_bound"), unit / 64);
  EXPECT_DOUBLE_EQ(of("ranking", "lower_bound"), unit / 16 / std::sqrt(2));
  EXPECT_EQ(of("multitask", "actions"), 4096);
  EXPECT_EQ(of("path", "actions"), 64);
  EXPECT_EQ(of("ranking", "actions"), 1680);
  EXPECT_DOUBLE_EQ(of("multitask", "kl_per_round"), 1e-4);
  EXPECT_DOUBLE_EQ(of("multitask", "kl_independent"), 4e-4);
  EXPECT_DOUBLE_EQ(of("path", "kl_per_round"), 1e-4);
  EXPECT_DOUBLE_EQ(of("ranking", "kl_per_round"), 5e-5);
  EXPECT_DOUBLE_EQ(of("multitask", "upper_bound"), 4 * std::sqrt(std::exp(1) * 29 * 1e4 * std::log(4096)));
}

TEST(Info, GivesNoBoundOutsideItsConditions) {
  EXPECT_TRUE(exactly(request_for("multitask", 4, 4, 64), "lower_bound"));
  EXPECT_FALSE(exactly(request_for("multitask", 4, 4, 63), "lower_bound"));
  EXPECT_FALSE(exactly(request_for("ranking", 3, 5, 1000), "lower_bound"));
  EXPECT_FALSE(exactly(with(request_for("multitask", 2, 2, 1000), "noise", "independent"), "lower_bound"));
  EXPECT_FALSE(exactly(with(request_for("path", 4, 3, 1000), "graph", "grid"), "upper_bound"));
  Simulation reckless = request_for("multitask", 2, 2, 1000, "exp2");
  EXPECT_TRUE(simulate(reckless).bound);
  EXPECT_FALSE(simulate(with(reckless, "no-clip")).bound);
  reckless.parameters = {{"eta", "1/10"}, {"gamma", "1/10"}};
  EXPECT_FALSE(simulate(reckless).bound);
}

TEST(Environment, ClipsAsOftenAsTheFormulaSays) {
  for (const std::string noise : {"correlated", "independent"}) {
    for (const std::string problem : {"multitask", "path"}) {
      Simulation request = with(request_for(problem, 2, 3, 3), "noise", noise);
      request.settings = {{"sigma", "0.2"}, {"eps", "0.15"}};
      const SharedSet set = action_set(problem, 2, 3);
      Random random(1);
      const Environment environment(*set, {0.2, 0.15, read_setup(request).noise}, random);
      Moments clipped;
      for (int game = 0; game < 20'000; ++game) {
        bool any = false;
        for (int round = 0; round < 3; ++round) {
          const std::vector<double> losses = environment.draw_losses(random);
          for (int i = 0; i < set->shape().lossy_dimension; ++i) any = any || losses[i] == 0 || losses[i] == 1;
        }
        clipped.add(any ? 1 : 0);
      }
      const double expected = *exactly(request, "clip_probability");
      EXPECT_TRUE(consistent(clipped.estimate(), expected)) << noise << problem;
      EXPECT_FALSE(consistent(clipped.estimate(), expected / 2));
    }
  }
}

TEST(Environment, AnObservationIsASumOfLossesWithTheRightGapAndVariance) {
  const SharedSet set = multitask(4, 2);
  Random random(1);
  for (const Noise noise : {Noise::Correlated, Noise::Independent}) {
    for (const LossLaw law : {LossLaw{0.4, 0.3, noise, false}, {0.4, 0.3, noise, true}, {0.4, 0.8, noise, true}}) {
      const Environment environment(*set, law, random);
      Action action = environment.best();
      action[0] ^= 1;
      ASSERT_EQ(environment.misses(action), 1);
      Moments summed, observed, summed_square, observed_square, gap;
      for (int round = 0; round < 20'000; ++round) {
        const std::vector<double> losses = environment.draw_losses(random);
        const double sum = loss_of(action, losses), seen = environment.draw_observation(1, random);
        summed.add(sum);
        observed.add(seen);
        summed_square.add(std::pow(sum - 2 + 3 * law.gap(), 2));
        observed_square.add(std::pow(seen - 2 + 3 * law.gap(), 2));
        gap.add(sum - loss_of(environment.best(), losses));
      }
      EXPECT_GT(agreement(summed.estimate(), observed.estimate()), 1e-7);
      EXPECT_GT(agreement(summed_square.estimate(), observed_square.estimate()), 1e-7);
      EXPECT_NEAR(gap.mean(), law.gap(), 5.5 * gap.estimate().standard_error + 1e-12);
      EXPECT_EQ(consistent(observed_square.estimate(), (noise == Noise::Correlated ? 16 : 4) * 0.16), !law.clipped);
    }
  }
}

TEST(Regret, OfRandomPlayIsTheClosedForm) {
  for (const std::string problem : {"multitask", "path", "ranking"}) {
    const Simulation request = request_for(problem, 4, 5, 500, "random", 200);
    const double expected = *exactly(request, "eps") * (problem == "path" ? 2 : 4) * 500 * (1 - 1.0 / 5);
    const Estimate regret = simulate(request).regret;
    EXPECT_TRUE(consistent(regret, expected)) << problem;
    EXPECT_FALSE(consistent(regret, 1.02 * expected));
  }
}

TEST(Regret, OfTheBayesRuleIsTheClosedFormWhichSamplingExceeds) {
  Simulation request = with(request_for("multitask", 1, 2, 10, "bayes", 40'000), "no-clip");
  const double optimal = *exactly(request, "bayes_regret");
  EXPECT_TRUE(consistent(simulate(request).regret, optimal));
  request.learner = "posterior";
  const Estimate sampling = simulate(request).regret;
  EXPECT_FALSE(consistent(sampling, optimal));
  EXPECT_GT(sampling.mean, optimal);
}

TEST(Regret, NoLearnerBeatsLemma4OrLemma6) {
  for (const std::string problem : {"multitask", "path", "ranking"}) {
    for (const std::string& learner : learner_names()) {
      const SimulationResult result = simulate(with(request_for(problem, 2, 4, 200, learner, 100), "no-clip"));
      EXPECT_GT(result.regret.mean, result.lower_bound.value()) << problem << learner;
    }
  }
}

TEST(Regret, LearnersLearnAnEasyGame) {
  const Simulation on_grid = with(request_for("path", 4, 3, 20'000, "", 2), "graph", "grid");
  for (Simulation request : {request_for("multitask", 3, 3, 20'000, "", 2), request_for("path", 4, 3, 20'000, "", 2),
                             request_for("ranking", 3, 3, 20'000, "", 2), on_grid}) {
    request.settings = {{"eps", "0.4"}};
    request.learner = "random";
    const double blind = simulate(request).regret.mean;
    for (const std::string learner : {"exp2", "thompson", "posterior", "bayes"}) {
      request.learner = learner;
      const SimulationResult result = simulate(request);
      EXPECT_LT(result.regret.mean, std::min(blind / 4, result.bound.value_or(blind))) << request.problem << learner;
    }
  }
}

// With two arms the posterior is two normals, so the chance that the first draw is the lower has a closed form.
TEST(Thompson, DrawsFromTheGaussianPosterior) {
  Simulation request = request_for("multitask", 1, 2, 100);
  const Game game{multitask(1, 2), {0.2, 0.1}};
  const LearnerKind& kind = *std::ranges::find(learner_kinds(), "thompson", &LearnerKind::name);
  request.parameters = {{"prior", "0.3"}};
  const auto learner = kind.tune(game, read_quantities(read_setup(request), request, kind.parameters)).make();
  std::array<double, 2> precision{1 / 0.09, 1 / 0.09}, weighted{0.5 / 0.09, 0.5 / 0.09};
  for (const auto& [arm, loss] : {std::pair{0, 0.2}, {1, 0.45}, {0, 0.4}, {0, 0.3}}) {
    learner->observe({arm}, loss);
    precision[arm] += 1 / 0.04;
    weighted[arm] += loss / 0.04;
  }
  const double lead = weighted[1] / precision[1] - weighted[0] / precision[0];
  const double first = std::erfc(-lead / std::sqrt(2 / precision[0] + 2 / precision[1])) / 2;
  Random random(1);
  const auto counts = tally({{0}, {1}}, 100'000, [&](Action& action) { learner->act(random, action); });
  EXPECT_GT(goodness_of_fit(counts, std::vector{first, 1 - first}), 1e-7);
  EXPECT_LT(goodness_of_fit(counts, std::vector{first - 0.02, 1.02 - first}), 1e-7);
}

// The posterior does not depend on the order of the observations, though every step of the update does.
TEST(Thompson, ForgetsTheOrderOfItsObservations) {
  const Simulation request = request_for("ranking", 3, 3, 100);
  const Game game{ranking(3, 3), {0.05, 0.1}};
  const LearnerKind& kind = *std::ranges::find(learner_kinds(), "thompson", &LearnerKind::name);
  const Tuned tuned = kind.tune(game, read_quantities(read_setup(request), request, kind.parameters));
  const std::vector<Action> actions = enumerate(*game.set);
  Random random(1);
  std::vector<Estimate> shares;
  for (const bool reversed : {false, true}) {
    const auto learner = tuned.make();
    for (int step = 0; step < 40; ++step) {
      const int i = reversed ? 39 - step : step;
      learner->observe(actions[i * i % 6], 1.4 + 0.005 * i - (i % 6 == 0 ? 0.05 : 0));
    }
    const double share = tally(actions, 40'000, [&](Action& action) { learner->act(random, action); })[0] / 4e4;
    shares.push_back({share, std::sqrt(share * (1 - share) / 4e4)});
  }
  EXPECT_GT(agreement(shares[0], shares[1]), 1e-7);
}

RC_GTEST_PROP(Belief, IsBayesRule, ()) {
  Random random = any_stream();
  const auto [set, actions] = random_set(random);
  const LossLaw law{0.2, 0.1, *rc::gen::element(Noise::Correlated, Noise::Independent), false};
  const int terms = set->shape().lossy_size;
  Belief belief({set, law});
  std::vector<double> likelihood(actions.size(), 1);
  for (int round = 0; round < 3; ++round) {
    const Action& played = actions[random.below(actions.size())];
    const double loss = terms * (0.3 + 0.3 * random.uniform());
    belief.observe(played, loss);
    for (std::size_t i = 0; i < actions.size(); ++i) {
      std::vector<double> means(set->shape().dimension, 0.5);
      for (const int coordinate : actions[i]) means[coordinate] -= law.eps;
      std::fill(means.begin() + set->shape().lossy_dimension, means.end(), 0);
      likelihood[i] *= std::exp(-std::pow(loss - loss_of(played, means), 2) / 2 / law.variance(terms));
    }
  }
  const double top = std::ranges::max(likelihood);
  for (std::size_t i = 0; i < actions.size(); ++i)
    RC_ASSERT(std::abs(belief.weights()[i] - likelihood[i] / top) < 1e-10);
}

// A likelihood ratio has mean 1 under its denominator's law, and here only if atoms and slopes are both right.
TEST(Belief, AccountsForClipping) {
  const SharedSet set = multitask(2, 2);
  const LossLaw law{0.5, 0.3};
  Random random(1);
  const Environment environment(*set, law, random);
  const std::vector<Action> actions = enumerate(*set);
  const auto truth = std::ranges::find(actions, environment.best()) - actions.begin();
  const auto ratios_have_mean_one = [&](const LossLaw& believed) {
    const Belief prior({set, believed});
    return std::ranges::all_of(actions, [&](const Action& played) {
      std::vector<Moments> ratios(actions.size());
      for (int round = 0; round < 20'000; ++round) {
        Belief belief = prior;
        belief.observe(played, environment.draw_observation(environment.misses(played), random));
        for (std::size_t i = 0; i < ratios.size(); ++i) ratios[i].add(belief.weights()[i] / belief.weights()[truth]);
      }
      return std::ranges::all_of(ratios, [](const Moments& ratio) { return consistent(ratio.estimate(), 1); });
    });
  };
  EXPECT_TRUE(ratios_have_mean_one(law));
  EXPECT_FALSE(ratios_have_mean_one({0.5, 0.3, Noise::Correlated, false}));
}

TEST(Simulate, GivesTheSameBytesOnAnyThreads) {
  for (const std::string& learner : learner_names()) {
    Simulation request = request_for("ranking", 2, 4, 300, learner, 6);
    const Json alone = to_json(simulate(request));
    request.threads = 3;
    EXPECT_EQ(to_json(simulate(request)), alone);
    request.seed = 2;
    EXPECT_NE(to_json(simulate(request)), alone);
  }
}

TEST(Simulate, TracesEachRound) {
  Simulation request = request_for("path", 4, 3, 5, "exp2");
  request.trace = BINARY_DIR "/combinatorial-trace.jsonl";
  const double regret = simulate(request).regret.mean;
  const std::string lines = read_file(request.trace);
  const Json last = Json::parse(lines.substr(lines.rfind('{')));
  EXPECT_EQ(std::ranges::count(lines, '\n'), 5);
  EXPECT_EQ(last["arms"].size(), 2);
  EXPECT_EQ(last["regret"], regret);
}

TEST(Simulate, RefusesBeforePlaying) {
  const auto prepare = problems().front().prepare;
  EXPECT_THROW(prepare(request_for("multitask", 100, 100, 10, "thompson")), TooLarge);
  EXPECT_THROW(prepare(request_for("multitask", 20, 2, 10, "posterior")), TooLarge);
  EXPECT_THROW(prepare(request_for("multitask", 2, 2, kMaxHorizon, "random")), TooLarge);
  Simulation request = request_for("multitask", 2, 2, 10, "exp2");
  for (const Assignments& settings : {Assignments{{"sigma", "0"}}, {{"eps", "-1"}}, {{"epsilon", "1"}}}) {
    request.settings = settings;
    EXPECT_THROW(prepare(request), InputError);
  }
  request.settings = {{"eps", "1/4"}};
  EXPECT_THROW(prepare(with(request, "worst-eps")), InputError);
}

}  // namespace
}  // namespace regret::combinatorial
