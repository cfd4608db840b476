#include "regretcheck/trade/learners/jump.hpp"

#include "regretcheck/trade/learners/exponential_weights.hpp"

namespace regret::trade {

double regret_of_weights(const Market& market, Run& run, double rate, std::int64_t strata, const Carry& carry) {
  const std::vector<double>& gains = market.gains();
  std::vector<double> totals(gains.size());
  std::vector<double> weights;
  double regret = 0;
  std::int64_t played = 0;
  for (std::int64_t stratum = 1, from = 0; from < run.horizon(); ++stratum) {
    // Early strata are short, since the loss changes fastest there.
    const auto wanted = static_cast<std::int64_t>(run.horizon() * std::pow(static_cast<double>(stratum) / strata, 3));
    const std::int64_t to = stratum >= strata ? run.horizon() : std::clamp(wanted, from + 1, run.horizon());
    const auto picked = from + static_cast<std::int64_t>(run.random().below(to - from));
    carry(totals, picked - played);
    played = picked;
    softmax(totals, rate, weights);
    double loss = 0;
    for (std::size_t i = 0; i < gains.size(); ++i) loss += weights[i] * (market.benchmark() - gains[i]);
    regret += loss * (to - from);
    from = to;
  }
  return regret;
}

}  // namespace regret::trade
