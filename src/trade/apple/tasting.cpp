#include "regretcheck/trade/apple/tasting.hpp"

#include <fmt/format.h>

#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/apple/coupling.hpp"
#include "regretcheck/trade/constants.hpp"
#include "regretcheck/trade/feedback.hpp"
#include "regretcheck/trade/game/loop.hpp"
#include "regretcheck/trade/game/remembered.hpp"

namespace regret::trade {

FeedbackSimulator::FeedbackSimulator(const HardFamily& family, double bias)
    : family_(family),
      eps_(Value(family.eps).to_double()),
      bias_(bias),
      base_(remembered::sampler(family.instance(0))) {
  const Instance base = family.instance(0);
  for (int corner = 0; corner < 4; ++corner) {
    const std::vector<Value> law = feedback_law(base, {Rational(2 + corner / 2, 6), Rational(4 + corner % 2, 6)});
    std::transform(law.begin(), law.end(), corners_[corner].begin(), std::mem_fn(&Value::to_double));
  }
  const Prices centre(family.centre(1), Rational(3, 4));
  const std::vector<Value> before = feedback_law(base, centre);
  const std::vector<Value> after = feedback_law(family.instance(1), centre);
  for (std::size_t y = 0; y < peak_.size(); ++y) peak_[y] = Value(after[y].expr() - before[y].expr()).to_double();
}

TwoBitFeedback FeedbackSimulator::simulate(const PostedPrices& prices, bool bit, Random& random) const {
  const long action = family_.iota(prices.seller(), prices.buyer());
  if (action > family_.spikes) return TwoBitFeedback::of(prices, base_->draw(random));  // Claim 2: as under P^0

  const double across = 6 * prices.seller() - 2;
  const double up = 6 * prices.buyer() - 4;
  const double off_centre = std::abs(across - (action - 0.5) / family_.spikes) / 6;
  const double height = std::max(0.0, 1 - off_centre / eps_) * std::max(0.0, 1 - std::abs(2 * up - 1));
  std::vector<double> plain(4);
  std::vector<double> perturbed(4);
  for (std::size_t y = 0; y < 4; ++y) {
    plain[y] =
        std::lerp(std::lerp(corners_[0][y], corners_[1][y], up), std::lerp(corners_[2][y], corners_[3][y], up), across);
    perturbed[y] = plain[y] + height * peak_[y];
  }
  const Coupling<double> phi = couple(0.5, 0.5 + bias_, plain, perturbed);
  if (phi.violating) {
    throw InputError(fmt::format(
        "a bit of bias {:.6g} cannot simulate the feedback at p = {}, q = {}: outcome {:02b} changes too much", bias_,
        prices.seller(), prices.buyer(), *phi.violating));
  }
  const std::size_t outcome = pick(phi.given[bit ? 1 : 0], 1, random.uniform());
  return {outcome >= 2, outcome % 2 == 1};
}

Tasted taste_through(Learner& learner, const AppleTasting& game, const FeedbackSimulator& simulator, Random& random) {
  const PostedPrices prices = learner.post(random);
  const long action = game.member.family.iota(prices.seller(), prices.buyer());
  const bool bit = game.taste(action, random);
  if (learner.listening()) {
    const TwoBitFeedback bits = simulator.simulate(prices, bit, random);
    const OneBitFeedback trade{bits.seller_accepts && bits.buyer_accepts};
    learner.receive(learner.model() == FeedbackModel::TwoBit ? Observation(bits) : Observation(trade));
  }
  return {prices, action, bit};
}

namespace {

bool can_taste(const LearnerKind& kind) {
  return kind.model == FeedbackModel::TwoBit || kind.model == FeedbackModel::OneBit;
}

}  // namespace

Prepared prepare_apple(const Simulation& request, const LearnerKind& kind) {
  if (!can_taste(kind))
    throw InputError("--learner: apple needs one with two-bit or one-bit feedback, which " + kind.name + " is not");
  static const Bindings constants = {{"printed_prob", paper_constant("c_prob").expr()},
                                     {"printed_plat", paper_constant("c_plat").expr()},
                                     {"true_spike", paper_constant("spike").expr()}};
  std::vector<Declared> settings = family_settings(request);
  settings.insert(settings.end(), {{"c_prob", "printed_prob"}, {"c_plat", "printed_plat"}, {"c_spike", "true_spike"}});
  const Quantities values(request, settings, kind.parameters, constants);
  const FamilyMember member = read_family(values);
  const Tuned tuned = kind.tune(values);
  const double eps = values.evaluate("eps");
  const double c_prob = values.real("c_prob", 0, 0.5 / eps);
  const double c_plat = values.real("c_plat", 0, 1);
  const double c_spike = values.real("c_spike", 0, 1);
  const AppleTasting game{member, c_prob * eps, c_plat, c_spike * eps};
  SimulationResult known{.parameters = tuned.parameters,
                         .method = choose_method(request, "the reduction plays every round")};
  known.parameters.update(to_json(member));
  known.parameters.update({{"c_prob", c_prob}, {"c_plat", c_plat}, {"c_spike", c_spike}});
  check_playable(request);

  return [=](const Progress& progress) {
    const FeedbackSimulator simulator(member.family, game.bias);
    SimulationResult result = known;
    result.regret = mean_over_runs(request, progress, [&](Run& run) {
      const std::unique_ptr<Learner> learner = tuned.make();
      double regret = 0;
      run.in_stretches(kStretch, [&](std::int64_t first, std::int64_t count) {
        double loss = 0;
        for (std::int64_t round = first + 1; round <= first + count; ++round) {
          const auto [prices, action, bit] = taste_through(*learner, game, simulator, run.random());
          loss += game.regret(action);
          if (!run.tracing()) continue;
          run.trace({{"t", round}, {"p", prices.seller()}, {"q", prices.buyer()}, {"action", action}, {"bit", bit}});
        }
        regret += loss;
      });
      return regret;
    });
    return result;
  };
}

std::vector<std::string> apple_learners() {
  std::vector<std::string> names;
  for (const LearnerKind& kind : learner_kinds()) {
    if (can_taste(kind)) names.push_back(kind.name);
  }
  return names;
}

}  // namespace regret::trade
