// What a request says of the game, before any learner: shared by `simulate` and `combinatorial info`.
#pragma once

#include <optional>
#include <string>

#include "regretcheck/combinatorial/environment.hpp"
#include "regretcheck/sim/quantities.hpp"

namespace regret::combinatorial {

inline constexpr std::int64_t kMaxSize = 1'000'000'000;  ///< of k and n, where no set is built
inline constexpr double kLeastSigma = 1e-12;
inline constexpr double kMaxScale = 1e6;  ///< of sigma, eps and a learner's parameters

struct Setup {
  std::string problem;
  std::int64_t k = 0;
  std::int64_t n = 0;  ///< 0 with a graph
  SharedSet graph;     ///< the paths of --graph; null on the paper's three sets
  Noise noise = Noise::Correlated;

  std::int64_t dimension() const { return graph ? graph->shape().dimension : k * n; }
  /// How many of an action's coordinates carry a loss, and how many of all.
  std::int64_t lossy_size() const { return problem == "path" && !graph ? k / 2 : k; }
  std::int64_t lossy_dimension() const { return graph ? dimension() : lossy_size() * n; }
  Expr count() const;
  Expr rank() const;
};

/// From --k, --n, --graph and --noise.
Setup read_setup(const Simulation& request);

/// sigma and eps, which default to the paper's, and a learner's parameters. They may use T, k, n, d, the rank r, and
/// whatever else is `known`.
Quantities read_quantities(const Setup& setup, const Simulation& request, const std::vector<Declared>& parameters = {},
                           Bindings known = {});
/// Throws `InputError` for a sigma or eps out of range.
LossLaw read_law(const Setup& setup, const Quantities& quantities, bool clipped);

struct Bound {
  std::optional<Expr> value;
  std::string source;  ///< or why there is none
};

/// The regret that the paper proves for every learner against this environment.
Bound lower_bound(const Setup& setup, const Quantities& quantities, bool clipped);
/// Why EXP2 has no bound on a graph.
inline constexpr const char* kNoBoundOnGraphs = "it needs uniform exploration to be optimal, as on the paper's sets";

}  // namespace regret::combinatorial
