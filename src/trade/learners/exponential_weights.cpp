#include "regretcheck/trade/learners/exponential_weights.hpp"

#include <algorithm>

#include "regretcheck/support/deadline.hpp"

namespace regret::trade {

void softmax(std::vector<double>& totals, double rate, std::vector<double>& weights) {
  constexpr double kUnderflow = -746;  // std::exp gives 0 there too, but slowly
  checkpoint();
  const double greatest = *std::max_element(totals.begin(), totals.end());
  weights.resize(totals.size());
  double sum = 0;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    totals[i] -= greatest;
    const double exponent = rate * totals[i];
    weights[i] = exponent < kUnderflow ? 0 : std::exp(exponent);
    sum += weights[i];
  }
  const double scale = 1 / sum;
  for (double& weight : weights) weight *= scale;
}

}  // namespace regret::trade
