// Theorem 6, Claim 5 and the reduction of Section 3.3.
#include <fmt/ranges.h>

#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/trade/apple/coupling.hpp"
#include "regretcheck/trade/apple/tasting.hpp"
#include "regretcheck/trade/checks/named.hpp"
#include "regretcheck/trade/feedback.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {
namespace {

/// Whether a bit that is 1 with probability `chance`, fed to phi, gives `law`.
template <class Number>
bool reproduces(const Coupling<Number>& phi, const Number& chance, const std::vector<Number>& law) {
  for (std::size_t y = 0; y < law.size(); ++y) {
    const Number error = (1 - chance) * phi.given[0][y] + chance * phi.given[1][y] - law[y];
    if (is_negative(error) || is_negative(-error)) return false;
  }
  return true;
}

CheckOutcome check_theorem_6(const CheckSettings& settings) {
  const long parts = settings.integer("denominator", 2, 12);
  std::vector<std::vector<Rational>> laws;
  for (long i = 0; i <= parts; ++i) {
    for (long j = 0; i + j <= parts; ++j)
      laws.push_back({Rational(i, parts), Rational(j, parts), Rational(parts - i - j, parts)});
  }
  long cases = 0;
  long coupled = 0;
  for (long bits = parts + 1; bits < parts * (parts + 1); ++bits) {
    const Rational p(bits / (parts + 1), parts);
    const Rational q(bits % (parts + 1), parts);
    const auto limit = [&](const char* name) {
      const auto value = Value(settings.at(name, {{"p", p}, {"q", q}})).rational();
      if (!value)
        throw InputError(fmt::format("{}: must be rational where p and q are, but is {}", name, settings.text(name)));
      return *value;
    };
    const Rational least = limit("least");
    const Rational most = limit("most");
    for (std::size_t pair = 0; pair < laws.size() * laws.size(); ++pair, ++cases) {
      checkpoint();
      const std::vector<Rational>& first = laws[pair / laws.size()];
      const std::vector<Rational>& second = laws[pair % laws.size()];
      const bool within = std::ranges::equal(
          first, second, [&](const Rational& x, const Rational& y) { return least * x <= y && y <= most * x; });
      const Coupling<Rational> phi = couple(p, q, first, second);
      const bool exists = !phi.violating && reproduces(phi, p, first) && reproduces(phi, q, second);
      coupled += exists ? 1 : 0;
      if (exists == within) continue;
      return {.detail = exists ? "phi exists, with a ratio outside the limits"
                               : "the ratios are within the limits, and there is no phi",
              .witness = {{"p", to_string(p)},
                          {"q", to_string(q)},
                          {"P_1", to_string(first[0])},
                          {"P_2", to_string(first[1])},
                          {"Q_1", to_string(second[0])},
                          {"Q_2", to_string(second[1])}}};
    }
  }
  return {true,
          fmt::format("{} cases on three outcomes; phi exists in {}, exactly those within the limits", cases, coupled)};
}

/// Says what is wrong under P^0, ..., P^K at these prices and their action, or nothing.
using PriceTest =
    std::function<std::string(const HardFamily&, const std::vector<Instance>&, const Prices&, long action)>;

/// Tries each corner and centre of the regions J_i, and prices on every side of them.
CheckOutcome on_lattice(const CheckSettings& settings, const PriceTest& test) {
  const long spikes = settings.integer("K", 2, 64);
  const HardFamily family{spikes, Rational(1, 12 * spikes)};
  std::vector<Instance> instances;
  for (long k = 0; k <= spikes; ++k) instances.push_back(family.instance(k));
  std::vector<Rational> sellers = {Rational(1, 4), Rational(3, 4)};
  for (long i = 0; i <= 2 * spikes; ++i) sellers.push_back(Rational(1, 3) + Rational(i, 12 * spikes));
  long count = 0;
  for (const Rational& p : sellers) {
    for (const Rational& q : {p, Rational(2, 3), Rational(3, 4), Rational(11, 12)}) {
      if (q < p) continue;
      const std::string fault = test(family, instances, {p, q}, family.iota(p, q));
      if (!fault.empty()) return {.detail = fault, .witness = {{"p", to_string(p)}, {"q", to_string(q)}}};
      ++count;
    }
  }
  return {true, fmt::format("{} pairs of prices, under each of P^0 to P^{}", count, spikes)};
}

CheckOutcome check_claim_5(const CheckSettings& settings) {
  return on_lattice(settings, [&](const HardFamily& family, const std::vector<Instance>& instances,
                                  const Prices& prices, long action) {
    std::vector<std::vector<Expr>> laws;
    std::vector<Expr> chances;  // of the action's bit
    for (long k = 0; k <= family.spikes; ++k) {
      laws.emplace_back();
      for (const Value& value : feedback_law(instances[k], prices)) laws.back().push_back(value.expr());
      chances.push_back(
          action > family.spikes ? 0 : Expr(Rational(1, 2)) + (action == k ? settings.expr("c_prob") * family.eps : 0));
    }
    const long biased = action > family.spikes ? 0 : action;
    const Coupling<Expr> phi = couple(chances[0], chances[biased], laws[0], laws[biased]);
    if (phi.violating)
      return fmt::format("no phi exists: outcome {:02b} changes too much under P^{}", *phi.violating, biased);
    for (long k = 0; k <= family.spikes; ++k) {
      if (!reproduces(phi, chances[k], laws[k])) return fmt::format("phi has the wrong law under P^{}", k);
    }
    return std::string();
  });
}

CheckOutcome check_regret_inequality(const CheckSettings& settings) {
  std::vector<Expr> best;
  return on_lattice(settings, [&](const HardFamily& family, const std::vector<Instance>& instances,
                                  const Prices& prices, long action) {
    for (long k = 0; k <= family.spikes; ++k) {
      if (std::ssize(best) == k)
        best.push_back(expected_gft(instances[k], Prices::single(family.centre(std::max(k, 1L)))).expr());
      const Expr in_apples =
          apple_regret(family.spikes, k, action, settings.expr("c_plat"), settings.expr("c_spike") * family.eps);
      if (compare(best[k] - expected_gft(instances[k], prices).expr(), in_apples) < 0) {
        return fmt::format("under P^{} these prices lose less than their action {}", k, action);
      }
    }
    return std::string();
  });
}

/// Compares the law of whole histories. The bit has the bias that `c_prob` gives, and phi is built for `assumed`.
CheckOutcome check_reduction(const CheckSettings& settings) {
  const long spikes = settings.integer("K", 2, 64);
  const HardFamily family{spikes, Rational(1, 12 * spikes)};
  const double eps = 1.0 / (12 * spikes);
  const AppleTasting game{
      {family, settings.integer("k", 0, spikes)}, settings.real("c_prob", 0, 0.5 / eps) * eps, 0, 0};
  const FeedbackSimulator simulator(family, settings.real("assumed", 0, 0.5 / eps) * eps);
  const Sampler market(family.instance(game.member.k));
  const long runs = settings.integer("runs", 1000, kMaxRuns);

  // Probes the centre of a column of Q6, and moves on by as many columns as its two bits say.
  struct Prober final : LearnerOf<TwoBitFeedback> {
    long columns = 0, column = 0;
    std::size_t history = 0;

    PostedPrices post(Random&) override { return {1.0 / 3 + (column + 0.5) / (6 * columns), 0.75}; }
    void observe(const TwoBitFeedback& bits) override {
      history = 4 * history + (bits.seller_accepts ? 2 : 0) + (bits.buyer_accepts ? 1 : 0);
      column = (column + (bits.seller_accepts == bits.buyer_accepts ? 0 : 1)) % columns;
    }
  };
  constexpr int kRounds = 2;
  constexpr std::size_t kHistories = 1 << (2 * kRounds);
  std::array<std::array<std::int64_t, kHistories>, 2> counts{};
  Random random(1);
  for (long run = 0; run < 2 * runs; ++run) {
    checkpoint();
    Prober learner;
    learner.columns = spikes;
    for (int round = 0; round < kRounds; ++round) {
      if (run < runs) {
        taste_through(learner, game, simulator, random);
      } else {
        learner.observe(TwoBitFeedback::of(learner.post(random), market.draw(random)));
      }
    }
    ++counts[run / runs][learner.history];
  }
  double statistic = 0;
  for (std::size_t i = 0; i < kHistories; ++i) {
    statistic += std::pow(counts[0][i] - counts[1][i], 2) / std::max<std::int64_t>(1, counts[0][i] + counts[1][i]);
  }
  return judge(chi_squared_tail(statistic, kHistories - 1), 1,
               fmt::format("{} runs each way of an adaptive learner in Q6", runs));
}

}  // namespace

std::vector<Check> lower_bound_checks() {
  using enum Check::Evidence;
  return {
      {"one-bit-coupling",
       "phi exists exactly when the likelihood ratios are within the limits",
       Finite,
       false,
       {"denominator", "least", "most"},
       check_theorem_6},
      {"simulated-feedback",
       "phi gives the two-bit law under every P^k",
       Finite,
       false,
       {"K", "c_prob"},
       check_claim_5},
      {"apple-regret",
       "Prices lose at least what their action does",
       Finite,
       false,
       {"K", "c_plat", "c_spike"},
       check_regret_inequality},
      {"reduction-law",
       "A learner's play has the same law in trade and through the reduction",
       Sampled,
       false,
       {"K", "k", "c_prob", "assumed", "runs"},
       check_reduction},
  };
}

}  // namespace regret::trade
