// The paper's central claim as an experiment: regret grows as k^2 under correlated noise, and as k^(3/2) under
// independent noise. At the paper's own eps even random play has regret proportional to k^2, so each k is given the eps
// that hurts the learner most.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/combinatorial/environment.hpp"
#include "regretcheck/sim/statistics.hpp"
#include "regretcheck/support/progress.hpp"

namespace regret::combinatorial {

/// Linear Thompson sampling on unclipped multitask losses, as `simulate multitask --worst-eps` plays it.
struct GrowthExperiment {
  std::vector<int> sizes{2, 4, 8, 16, 32};  ///< k
  int arms = 2;
  double sigma = 0.05;
  std::int64_t horizon = 4096;
  std::int64_t runs = 32;
  std::uint64_t seed = 1;
  unsigned threads = 0;
};

struct Growth {
  struct Point {
    int k = 0;
    double eps = 0;   ///< the worst
    Estimate regret;  ///< there, from runs that had no part in choosing it
  };

  std::vector<Point> points;
  Estimate exponent;  ///< of k
};

/// The default experiment takes about a second for each noise.
Growth regret_against_k(Noise noise, const GrowthExperiment& experiment = {}, const Progress& progress = {});

}  // namespace regret::combinatorial
