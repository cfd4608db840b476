#include "regretcheck/trade/learners/exponential_weights.hpp"

#include <algorithm>

#include "regretcheck/support/deadline.hpp"

namespace regret::trade {

void softmax(std::vector<double>& totals, double rate, std::vector<double>& weights) {
  checkpoint();
  const double greatest = *std::max_element(totals.begin(), totals.end());
  weights.resize(totals.size());
  double sum = 0;
  for (std::size_t i = 0; i < totals.size(); ++i) {
    totals[i] -= greatest;
    weights[i] = std::exp(rate * totals[i]);
    sum += weights[i];
  }
  const double scale = 1 / sum;
  for (double& weight : weights) weight *= scale;
}

}  // namespace regret::trade
