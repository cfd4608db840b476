#include "regretcheck/combinatorial/quantities.hpp"

#include <fmt/format.h>

#include "regretcheck/combinatorial/setup.hpp"

namespace regret::combinatorial {

Info info(const Simulation& request) {
  check_limits(request);
  const Setup setup = read_setup(request);
  const Quantities quantities = read_quantities(setup, request);
  read_law(setup, quantities, true);
  const Expr sigma = quantities.expr("sigma"), eps = quantities.expr("eps");
  const Expr horizon = request.horizon, terms = setup.lossy_size();
  const bool correlated = setup.noise == Noise::Correlated;

  Info result;
  const auto add = [&](const std::string& name, const std::optional<Expr>& value, const std::string& meaning) {
    result.rows.push_back({name, meaning, value ? std::optional(Value(*value)) : std::nullopt});
  };
  add("sigma", sigma, "the noise's standard deviation");
  add("eps", eps, "the advantage of each coordinate of the best action");
  add("actions", setup.count(), "the size of the set");
  add("rank", setup.rank(), "the dimension of its span");

  const Expr shared = formula("kl_correlated", {sigma, eps, terms});
  const Expr apart = formula("kl_independent", {sigma, eps, terms});
  add("kl_per_round", correlated ? shared : apart, "what playing a best arm reveals about it");
  add(correlated ? "kl_independent" : "kl_correlated", correlated ? apart : shared, "the same under the other noise");
  add("clip_probability",
      correlated ? formula("clip_probability", {sigma, eps, horizon})
                 : formula("clip_probability_independent", {sigma, eps, terms, setup.lossy_dimension(), horizon}),
      "that any loss of the game is clipped");

  const Bound lower = lower_bound(setup, quantities, true), unclipped = lower_bound(setup, quantities, false);
  add("lower_bound", lower.value, lower.source);
  add("unclipped_lower_bound", unclipped.value, unclipped.source);
  if (setup.graph) {
    add("upper_bound", std::nullopt, kNoBoundOnGraphs);
  } else {
    add("upper_bound", formula("upper_bound", {setup.k, setup.rank(), ln(setup.count()), horizon}), "EXP2, tuned");
  }

  if (setup.lossy_size() != 1 || setup.n != 2) return result;
  if (request.horizon > kMaxBayesHorizon) {
    add("bayes_regret", std::nullopt, fmt::format("summed up to T = {} only", kMaxBayesHorizon));
  } else {
    add("bayes_regret", formula("two_arm_regret", {sigma, eps, horizon}), "of the best learner, unclipped");
  }
  return result;
}

Json to_json(const Info& info, long digits) {
  Json document = Json::object(), notes = Json::array();
  for (const auto& [name, meaning, value] : info.rows) {
    document[name] = value ? to_json(*value, digits) : Json();
    if (!value) notes.push_back(fmt::format("no {}: {}", name, meaning));
  }
  document["notes"] = notes;
  return document;
}

}  // namespace regret::combinatorial
