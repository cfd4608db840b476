// The weights of Price-Hedge and Blind-Exp3, updated line by line as the paper prints them. They share no code with the
// learners, which are checked against them.
#pragma once

#include <cmath>
#include <numeric>
#include <vector>

namespace regret::trade {

struct PseudocodeWeights {
  double eta;
  std::vector<long double> w;

  PseudocodeWeights(std::size_t K, double eta) : eta(eta), w(K, 1) {}

  double price(std::size_t i) const { return (i + 1.0) / w.size(); }
  long double total() const { return std::accumulate(w.begin(), w.end(), 0.0L); }
  std::vector<double> pi() const {
    const long double W = total();
    std::vector<double> law(w.size());
    for (std::size_t i = 0; i < w.size(); ++i) law[i] = static_cast<double>(w[i] / W);
    return law;
  }
  void update(const std::vector<double>& rewards) {
    for (std::size_t i = 0; i < w.size(); ++i) w[i] *= std::exp(static_cast<long double>(eta * rewards[i]));
  }

  /// Price-Hedge's rewards.
  std::vector<double> gains(double s, double b) const {
    std::vector<double> rewards(w.size());
    for (std::size_t i = 0; i < w.size(); ++i) rewards[i] = s <= price(i) && price(i) <= b ? b - s : 0;
    return rewards;
  }
  /// Blind-Exp3's estimates. Two prices mean an exploring round, on whichever of them is on the grid.
  std::vector<double> estimates(double gamma, double p, double q, bool trade) const {
    std::vector<double> rewards(w.size());
    for (std::size_t i = 0; i < w.size(); ++i) {
      if (p != q && (price(i) == p || price(i) == q)) rewards[i] = w.size() / gamma * (trade ? 1 : 0);
    }
    return rewards;
  }
};

}  // namespace regret::trade
