// The episodes that test EXP2. A loss equal to the centre changes nothing, so the tester can hold any law still.
#include <algorithm>
#include <cmath>

#include "regretcheck/oracle/learners/exp2_model.hpp"

namespace regret::oracle {
namespace comband {
namespace {

Player player(const Start& start) {
  const auto set = combinatorial::action_set(start.problem, start.k, start.n);
  const auto learner =
      std::make_shared<combinatorial::Exp2>(set, combinatorial::Exp2Parameters{start.eta, start.gamma, start.centre});
  const auto last = std::make_shared<combinatorial::Action>();
  const auto act = [=](Random& random) {
    learner->act(random, *last);
    return Action{.arms = set->arms(*last)};
  };
  return {act, [=](const Feedback& feedback) { learner->observe(*last, feedback.loss); }};
}

Feedback hold(const Situation& now) { return {.loss = now.start.centre}; }

/// The loss in [0, k] that comes nearest to raising the played action's log-weight by `step`. It is a short binary
/// fraction, so single precision reads it exactly.
Feedback raise(const Situation& now, double step) {
  const double loss = now.start.centre - step / (now.start.eta * now.move.leverage);
  return {.loss = std::clamp<double>(std::round(loss * 0x1p16) / 0x1p16, 0, now.start.k)};
}

/// Follows a policy until rounding could have grown to `slack`, and then holds, to see where the candidate has got to.
Policy until_blurred(double slack, Policy policy) {
  return [slack, policy = std::move(policy)](const Situation& now) {
    return now.law.slack < slack ? policy(now) : hold(now);
  };
}

/// Mostly losses. They keep the law spread out, and each multiplies the error that earlier ones left: an action that is
/// too likely gets too small an estimate, and so stays too likely.
Feedback stir(const Situation& now) { return raise(now, now.random.bernoulli(0.15) ? 0.5 : -1 - now.random.uniform()); }

/// Hands the lead to another action whenever the leader is played. One lost update leaves the wrong one ahead for good.
Feedback seesaw(const Situation& now) {
  if (now.round == 0) return raise(now, 12);
  return now.law.leads(now.move.choice) ? raise(now, -24) : hold(now);
}

Feedback least_loss(const Situation&) { return {.loss = 0}; }

Feedback extreme_loss(const Situation& now) { return {.loss = now.random.bernoulli(0.5) ? 0.0 : now.start.k}; }

/// Rewards the first action played until it has this share of the weight.
Policy raising(double goal) {
  return [goal, target = std::optional<std::size_t>()](const Situation& now) mutable {
    if (!target) target = now.move.choice;
    const double weight = (now.law[*target] - now.start.gamma / now.law.size()) / (1 - now.start.gamma);
    return now.move.choice == *target && weight < goal ? raise(now, goal > 0.999 ? 20 : 1) : hold(now);
  };
}

/// Rewards the first action until the rest are `depth` behind in log-weight, and then the last until it just leads.
/// What a floor or a wrong estimate added on the way is then in plain view.
Policy comeback(double depth) {
  return [depth, lead = 0.0, returning = false](const Situation& now) mutable {
    returning = returning || lead >= depth || now.round >= now.length / 3;
    if (lead < -1 || now.move.choice != (returning ? now.law.size() - 1 : 0)) return hold(now);
    const Feedback feedback = raise(now, returning ? lead + 1.5 : depth / 10);
    lead += (returning ? -1 : 1) * now.start.eta * now.move.leverage * (now.start.centre - feedback.loss);
    return feedback;
  };
}

/// Now and then, swings the weights firmly away from the leader.
Feedback sparse_swing(const Situation& now) {
  const double updates = std::max(60.0, 240 / now.start.eta);
  if (now.law.leads(now.move.choice) || !now.random.bernoulli(updates / (now.length * now.start.gamma)))
    return hold(now);
  return raise(now, 12);
}

/// The start nearest to the one wanted that suits the problem and the pins.
Start settle(const Pins& pins, std::int64_t tasks, std::int64_t arms, double eta, double gamma) {
  const std::string problem = pins.problem.empty() ? "multitask" : pins.problem;
  const std::int64_t edges = problem == "path" ? 2 : 1;
  if (pins.has("k")) arms = std::clamp<std::int64_t>(9 * edges / pins.get("k", 0), 2, arms);
  if (pins.has("n")) tasks = std::clamp<std::int64_t>(9 / pins.get("n", 0), 1, tasks);
  Start start{
      .learner = Learner::Exp2, .eta = pins.get("eta", eta), .gamma = pins.get("gamma", gamma), .problem = problem};
  start.k = pins.get("k", tasks * edges);
  start.n = pins.get("n", arms);
  if (problem == "ranking" && !pins.has("n")) start.n = std::max(start.n, start.k);
  if (problem == "ranking" && !pins.has("k")) start.k = std::min(start.k, start.n);
  start.centre = pins.get("centre", start.k / 2.0);
  return start;
}

std::vector<Scenario> scenarios(const Pins& pins, int pass, Random& random) {
  using Sizes = std::pair<int, int>;
  const auto with = [&pins](Sizes sizes, double eta, double gamma) {
    return settle(pins, sizes.first, sizes.second, eta, gamma);
  };
  const auto any = [&random](const std::vector<Sizes>& sizes) { return one_of(sizes, random); };
  const std::string stirred = "after large updates, each of which magnifies the error of the estimates before it";
  const std::string held = "while one action is kept ahead and the loss equals the centre";
  const Policy stirring = until_blurred(0.1, stir);
  return {
      {"while the loss equals the centre, so that all weights stay equal", with({3, 3}, 1, 0.2), 300, hold},
      {"in the first rounds after a start, which must begin afresh", with({2, 3}, 2, 0.2), 3, least_loss, 40},
      {held, with({2, 3}, 8, 0.9), 700, raising(0.9999)},
      {held, with(any({{3, 2}, {4, 2}, {3, 3}}), 8, 0.5), 300, raising(0.9999)},
      {stirred, with({2, 2}, 2, 0.1), 70, stirring, 6},
      {stirred, with({1, 3}, 4, 0.04), 70, stirring, 5},
      {stirred, with(any({{3, 2}, {2, 3}}), 1.5, 0.4), 80, stirring, 4},
      {stirred, with(any({{3, 3}, {4, 2}, {2, 4}, {1, 9}}), 1, 0.15), 70, stirring, 3},
      {"when every loss is 0", with({2, 2}, 0.25, 0.05), 150, until_blurred(0.3, least_loss)},
      {"when losses are 0 or k", with({3, 2}, 0.2, 0.2), 200, until_blurred(0.3, extreme_loss)},
      {"at a large learning rate", with({2, 2}, 50, 0.25), 20, until_blurred(0.3, extreme_loss), 4},
      {"after an action has fallen far behind, where a floor under the weights would show", with({1, 2}, 50, 0.08), 200,
       comeback(1000)},
      {"after an action of little weight has caught up in one step", with({1, 2}, 50, 0.012), 450, comeback(200)},
      {"when an action of little weight gets a large estimate", with({1, 2}, 0.5, 0.02), 300, comeback(20)},
      {"when each update reverses the lead", with({1, 2}, 48, 0.4), 300, seesaw},
      {held, with({2, 4}, 1, 0.02), 400, raising(0.7)},
      {"while one action has all the weight", with(any({{1, 9}, {3, 3}}), 16, 0.002), 400, raising(0.9999)},
      {"while one action has nearly all the weight, and exploration is rare", with({1, 4}, 8, 0.001), 800,
       raising(0.999)},
      {held, with({1, 3}, 3, 0.01), 400, raising(0.95)},
      {"at a small learning rate", with({2, 2}, 0.02, 0.1), 400, raising(0.8)},
      {"in a long episode", with({1, 2}, 8, 0.3), long_length(300, pass), sparse_swing},
  };
}

std::vector<Suspect> suspects() {
  std::vector<Suspect> all{
      {"it does not subtract the centre from the loss", [](Start& s) { s.centre = 0; }},
      {"it centres the loss by 1/2, not by the centre given", [](Start& s) { s.centre = 0.5; }},
      {"it centres the loss by k, not by the centre given", [](Start& s) { s.centre = s.k; }},
      {"it divides its estimate by k", [](Start& s) { s.eta /= s.k; }},
      {"it takes losses for gains", {}, [](const Start& s, Feedback& f) { f.loss = 2 * s.centre - f.loss; }},
      {"it clips the loss to [0, 1]", {}, [](const Start&, Feedback& f) { f.loss = std::min(f.loss, 1.0); }},
  };
  suspect_learning_rate(all);
  suspect_rate(all, "its exploration rate gamma is {} times the one given",
               [](Start& s, double factor) { s.gamma = std::min(s.gamma * factor, 1.0); });
  suspect_rate(all, "its centre is {} times the one given", [](Start& s, double factor) { s.centre *= factor; });
  return all;
}

}  // namespace
}  // namespace comband

Rules exp2_rules() {
  return {.parameters = {"k", "n", "eta", "gamma", "centre"},
          .default_rounds = 100'000,
          .player = comband::player,
          .model = [](const Start& start, bool) { return std::make_unique<Exp2Model>(start); },
          .scenarios = comband::scenarios,
          .suspects = comband::suspects()};
}

}  // namespace regret::oracle
