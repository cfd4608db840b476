// Checks on sampled valuations, and on every round of sampled runs.
#include <fmt/format.h>

#include "regretcheck/sim/formula.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/trade/checks/named.hpp"
#include "regretcheck/trade/checks/pseudocode.hpp"
#include "regretcheck/trade/feedback.hpp"
#include "regretcheck/trade/game/sampler.hpp"
#include "regretcheck/trade/learners/estimator.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

constexpr long kMaxSamples = 1'000'000'000;
constexpr double kRounding = 1e-9;

/// Hoeffding's p-value for the mean of values in [0, 1].
double p_value_of_mean(const Moments& sample, double expected) {
  return 2 * std::exp(-2.0 * sample.count() * std::pow(sample.mean() - expected, 2));
}

CheckOutcome check_frequencies(const CheckSettings& settings) {
  const Instance instance = load_instance(settings.text("against"));
  const Sampler sampler(instance);
  const PostedPrices prices(settings.real("price", 0, 1), settings.real("buyer_price", 0, 1));
  const long samples = settings.integer("samples", 1000, kMaxSamples);
  std::array<std::int64_t, 4> counts{};
  Moments gain;
  Random random(1);
  for (long sample = 0; sample < samples; ++sample) {
    checkpoint();
    const Valuations values = sampler.draw(random);
    const TwoBitFeedback bits = TwoBitFeedback::of(prices, values);
    ++counts[(bits.seller_accepts ? 2 : 0) + (bits.buyer_accepts ? 1 : 0)];
    gain.add(gain_from_trade(prices, values));
  }
  std::vector<double> law;
  for (const Value& value : feedback_law(instance, {settings.expr("price"), settings.expr("buyer_price")}))
    law.push_back(value.to_double());
  const double expected = settings.real("gain", 0, 1);
  return judge(std::min(goodness_of_fit(counts, law), p_value_of_mean(gain, expected)), 2,
               fmt::format("{} draws: mean gain {:.5f} for {:.5f}, and the two bits' frequencies", samples, gain.mean(),
                           expected));
}

CheckOutcome check_estimator(const CheckSettings& settings) {
  const Sampler sampler(load_instance(settings.text("against")));
  const double price = settings.real("price", 0, 1);
  const long samples = settings.integer("samples", 1000, kMaxSamples);
  Moments estimate;
  Random random(1);
  for (long sample = 0; sample < samples; ++sample) {
    checkpoint();
    const PostedPrices prices = estimation_prices(price, random);
    estimate.add(trades(prices, sampler.draw(random)) ? 1 : 0);
  }
  const double expected = settings.real("gain", 0, 1);
  return judge(p_value_of_mean(estimate, expected), 1,
               fmt::format("{} estimates: mean {:.5f} for {:.5f}", samples, estimate.mean(), expected));
}

/// The built-in learner at play, with the pseudocode's weights fed the same rounds.
class SideBySide {
 public:
  explicit SideBySide(const CheckSettings& settings, const std::vector<std::string>& learners)
      : request(simulation_of(settings)),
        tuned(tune_learner(settings.choice("learner", learners), request.horizon, request.parameters)),
        gamma(tuned.parameters.value("gamma", 0.0)),
        sampler_(load_instance(settings.text("against"))) {}

  /// Calls `visit(learner, weights, prices, rewards)` in each round, before the learner and the weights are updated.
  /// Returns the weights at the end.
  template <class Visit>
  PseudocodeWeights play(std::int64_t run, Visit visit) const {
    Random random(request.seed, run);
    const std::unique_ptr<Learner> learner = tuned.make();
    PseudocodeWeights weights(tuned.grid.size, tuned.parameters.at("eta"));
    for (std::int64_t round = 0; round < request.horizon; ++round) {
      checkpoint();
      const PostedPrices prices = learner->post(random);
      const Valuations values = sampler_.draw(random);
      const std::vector<double> rewards =
          learner->model() == FeedbackModel::Full
              ? weights.gains(values.seller, values.buyer)
              : weights.estimates(gamma, prices.seller(), prices.buyer(), trades(prices, values));
      visit(*learner, weights, prices, rewards);
      learner->receive(reveal(learner->model(), prices, values));
      weights.update(rewards);
    }
    if (!std::isfinite(weights.total()))
      throw InputError("the pseudocode's weights overflow: lower eta or the horizon");
    return weights;
  }

  Simulation request;
  Tuned tuned;
  double gamma;

 private:
  Sampler sampler_;
};

CheckOutcome check_same_law(const CheckSettings& settings) {
  const SideBySide pair(settings, {"price-hedge", "blind-exp3"});
  const double exploring = settings.real("exploring", 0, 1);
  // Spread over its own step of the distribution function, a draw from the right law is uniform, whatever came before.
  constexpr std::size_t kBins = 20;
  std::array<std::int64_t, kBins> counts{};
  Random spread(2);
  double worst = 0;
  for (std::int64_t run = 0; run < pair.request.runs; ++run) {
    pair.play(
        run, [&](const Learner& learner, const PseudocodeWeights& weights, const PostedPrices& prices, const auto&) {
          const std::vector<double> pi = weights.pi();
          const std::vector<double> stated = grid_probabilities(learner.law(), pair.tuned.grid);
          for (std::size_t i = 0; i < pi.size(); ++i) worst = std::max(worst, std::abs(stated[i] - pi[i]));
          double place = exploring * spread.uniform();
          if (prices.seller() == prices.buyer()) {
            const double before = std::accumulate(pi.begin(), pi.begin() + static_cast<long>(prices.index()), 0.0);
            place = exploring + (1 - exploring) * (before + pi[prices.index()] * spread.uniform());
          }
          ++counts[std::min(kBins - 1, static_cast<std::size_t>(place * kBins))];
        });
  }
  const std::string subject = fmt::format("{} rounds, in which the laws differ by at most {:.0e}",
                                          pair.request.runs * pair.request.horizon, worst);
  return judge(worst < kRounding ? goodness_of_fit(counts, std::vector(kBins, 1.0 / kBins)) : 0, 1, subject);
}

CheckOutcome check_equation_8(const CheckSettings& settings) {
  const SideBySide pair(settings, {"blind-exp3"});
  const std::vector<std::string> names = {"K", "eta", "gamma"};
  const double size = pair.tuned.grid.size;
  const double factor = compile_formula(
      settings.expr("factor", names), names)(std::array<double, 3>{size, pair.tuned.parameters.at("eta"), pair.gamma});
  double tightest = 0;
  for (std::int64_t run = 0; run < pair.request.runs; ++run) {
    double estimated = 0;
    const PseudocodeWeights last =
        pair.play(run, [&](const Learner&, const PseudocodeWeights& weights, const PostedPrices&, const auto& rewards) {
          estimated += std::inner_product(rewards.begin(), rewards.end(), weights.pi().begin(), 0.0);
        });
    const auto growth = static_cast<double>(std::log(last.total() / size));
    if (growth > factor * estimated + kRounding) {
      return {false,
              fmt::format("in run {}, ln(W_(T+1)/W_1) = {:.6g} exceeds {:.6g}", run + 1, growth, factor * estimated)};
    }
    if (estimated > 0) tightest = std::max(tightest, growth / (factor * estimated));
  }
  return {true, fmt::format("on each of {} paths; the left side is at most {:.3f} of the right", pair.request.runs,
                            tightest)};
}

}  // namespace

std::vector<Check> path_checks() {
  using enum Check::Evidence;
  return {
      {"trade-frequencies",
       "Sampled gain and feedback match the closed forms",
       Sampled,
       false,
       {"against", "price", "buyer_price", "samples", "gain"},
       check_frequencies},
      {"one-bit-estimator",
       "The estimation procedure is unbiased",
       Sampled,
       false,
       {"against", "price", "samples", "gain"},
       check_estimator},
      {"pseudocode-law",
       "A fast learner has the pseudocode's law in every round",
       Sampled,
       false,
       {"learner", "against", "horizon", "runs", "K", "eta", "gamma", "exploring"},
       check_same_law},
      {"potential",
       "Equation 8 holds on every path",
       Sampled,
       false,
       {"learner", "against", "horizon", "runs", "K", "eta", "gamma", "factor"},
       check_equation_8},
  };
}

}  // namespace regret::trade
