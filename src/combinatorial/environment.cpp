#include "regretcheck/combinatorial/environment.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace regret::combinatorial {
namespace {

/// E[max(0, Z - x)] for x >= 0, where Z is normal with mean 0.
double mean_excess(double x, double sigma) {
  const double z = x / sigma;
  return sigma * std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2 -
         x * std::erfc(z / std::numbers::sqrt2) / 2;
}

}  // namespace

double LossLaw::variance(int terms) const { return sigma * sigma * terms * (noise == Noise::Correlated ? terms : 1); }

double LossLaw::gap() const {
  if (!clipped) return eps;
  // An ordinary loss keeps its mean, 1/2. The best one gains what falls below 0, and loses what rises above 1.
  return std::min(eps, 0.5) - (mean_excess(std::abs(0.5 - eps), sigma) - mean_excess(0.5 + eps, sigma));
}

Environment::Environment(const ActionSet& set, const LossLaw& law, Random& random)
    : shape_(set.shape()),
      law_(law),
      deviation_(std::sqrt(law.variance(shape_.lossy_size))),
      missed_(shape_.dimension) {
  set.draw_uniform(random, best_);
  std::fill_n(missed_.begin(), shape_.lossy_dimension, 1);
  for (const int coordinate : best_) missed_[coordinate] = 0;
}

int Environment::misses(const Action& action) const {
  int count = 0;
  for (const int coordinate : action) count += missed_[coordinate];
  return count;
}

double Environment::loss(bool best, double normal) const {
  const double unclipped = 0.5 - (best ? law_.eps : 0) + law_.sigma * normal;
  return law_.clipped ? std::clamp(unclipped, 0.0, 1.0) : unclipped;
}

std::vector<double> Environment::draw_losses(Random& random) const {
  std::vector<double> losses(shape_.dimension);
  const double shared = random.normal();
  for (int i = 0; i < shape_.lossy_dimension; ++i) {
    losses[i] = loss(missed_[i] == 0, law_.noise == Noise::Correlated ? shared : random.normal());
  }
  return losses;
}

double Environment::draw_observation(int misses, Random& random) const {
  const int terms = shape_.lossy_size, hits = terms - misses;
  if (!law_.clipped) return 0.5 * terms - law_.eps * hits + deviation_ * random.normal();
  if (law_.noise == Noise::Correlated) {
    const double shared = random.normal();
    return hits * loss(true, shared) + misses * loss(false, shared);
  }
  double sum = 0;
  for (int term = 0; term < terms; ++term) sum += loss(term < hits, random.normal());
  return sum;
}

}  // namespace regret::combinatorial
