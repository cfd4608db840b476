#include "regretcheck/combinatorial/learners/exp2.hpp"

#include <fmt/format.h>

#include <cmath>

#include "regretcheck/combinatorial/formulas.hpp"
#include "regretcheck/combinatorial/game.hpp"
#include "regretcheck/combinatorial/setup.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

Exp2Parameters checked(const Exp2Parameters& parameters) {
  const auto require = [](const char* name, double value, double least, double most) {
    if (value >= least && value <= most) return;
    throw InputError(fmt::format("{} must be from {} to {}, but is {}", name, least, most, value));
  };
  require("eta", parameters.eta, 0, kMaxScale);
  require("gamma", parameters.gamma, kLeastExploration, 1);
  require("centre", parameters.centre, -kMaxScale, kMaxScale);
  return parameters;
}

Bound exp2_bound(const Game& game, const Quantities& quantities) {
  const auto on = [&](const std::string& name, const std::vector<std::string>& variables) {
    return quantities.expr(formula_text(name, variables));
  };
  if (game.set->shape().arms == 0) return {{}, kNoBoundOnGraphs};
  if (!game.law.clipped) return {{}, "it needs losses in [0, 1]"};
  if (!quantities.holds("centre == k/2")) return {{}, "it needs centre = k/2"};
  // If the tuned gamma had to be cut to 1, this exceeds kT and so still holds.
  if (!quantities.given("eta") && !quantities.given("gamma")) {
    return {on("upper_bound", {"k", "r", "lnN", "T"}), "EXP2, tuned"};
  }
  const std::string least_gamma = formula_text("exp2_gamma", {"eta", "k", "r"});
  if (!quantities.holds("eta > 0 and gamma >= " + least_gamma))
    return {{}, "it needs gamma >= " + least_gamma + " > 0"};
  return {on("exp2_regret", {"eta", "gamma", "k", "r", "lnN", "T"}), "EXP2"};
}

Tuned tune_exp2(const Game& game, const Quantities& quantities) {
  const double eta = quantities.real("eta", 0, kMaxScale);
  // With nothing learnt the law is uniform at any gamma, and the default would be 0.
  const double gamma = eta > 0 || quantities.given("gamma") ? quantities.real("gamma", kLeastExploration, 1) : 1;
  const double centre = quantities.real("centre", -kMaxScale, kMaxScale);
  const auto fresh = std::make_shared<const Exp2>(game.set, Exp2Parameters{eta, gamma, centre});

  Tuned tuned{[fresh] { return std::make_unique<Exp2>(*fresh); }, fresh->work()};
  tuned.result.parameters = {{"eta", eta}, {"gamma", gamma}, {"centre", centre}};
  if (const Bound bound = exp2_bound(game, quantities); bound.value) {
    tuned.result.bound = rounded_value(bound.source, *bound.value);
    tuned.result.bound_source = bound.source;
  } else {
    tuned.result.notes.push_back("no upper bound: " + bound.source);
  }
  return tuned;
}

}  // namespace

Exp2::Exp2(SharedSet set, const Exp2Parameters& parameters)
    : set_(std::move(set)), parameters_(checked(parameters)), weights_(set_->weights(parameters.gamma)) {}

Exp2::Exp2(const Exp2& other)
    : Learner(other),
      set_(other.set_),
      parameters_(other.parameters_),
      weights_(other.weights_->clone()),
      span_(other.span_) {}

void Exp2::act(Random& random, Action& action) {
  if (random.bernoulli(parameters_.gamma)) {
    set_->draw_uniform(random, action);
  } else {
    weights_->draw(random, action);
  }
}

void Exp2::observe(const Action& action, double loss) {
  weights_->shift(action, -parameters_.eta * (loss - parameters_.centre));
}

double Exp2::probability(const Action& action) const {
  return (1 - parameters_.gamma) * weights_->probability(action) +
         parameters_.gamma * std::exp(-set_->shape().log_count);
}

std::vector<double> Exp2::estimate(const Action& action, double loss) {
  if (!span_) span_ = std::make_shared<const Span>(*set_);
  std::vector<double> result = span_->project(weights_->solve(action));
  for (double& entry : result) entry *= loss - parameters_.centre;
  return result;
}

LearnerKind exp2_learner() {
  return {"exp2",
          {{"eta", formula_text("exp2_eta", {"k", "r", "lnN", "T"})},
           {"gamma", "min(1, " + formula_text("exp2_gamma", {"eta", "k", "r"}) + ")"},
           {"centre", "k/2"}},
          tune_exp2};
}

}  // namespace regret::combinatorial
