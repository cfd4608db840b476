// Points of a region, spread over every scale and pressed against every edge. They guide the search, and decide
// nothing.
#pragma once

#include <random>

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/prover/search/solve.hpp"

namespace regret {

inline constexpr long kSampleBits = 256;

struct Sample {
  /// For each variable, the base-2 logarithm of its place in its range; -inf and inf are the ends.
  std::vector<double> place;
  std::vector<Ball> values;
};

class Sampler {
 public:
  Sampler(Algebra& algebra, std::vector<std::string> variables);

  /// The point with these coordinates, unless it breaks a fact.
  std::optional<Sample> at(std::vector<double> place);
  /// A ladder of scales in one variable, and random points in several.
  std::vector<Sample> spread();
  std::optional<Sample> draw();
  /// The same point, or one very near, as closed expressions.
  Bindings exact(const Sample& sample);

 private:
  struct Axis {
    std::size_t index;
    bool whole;
    std::vector<End> ends;  ///< in terms of earlier axes
  };
  struct Edge {
    const End* end = nullptr;
    Ball value;
  };

  std::optional<std::pair<Edge, Edge>> edges(const Axis& axis, const std::vector<Ball>& values);
  double uniform() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  std::vector<Fact> facts_;
  std::vector<std::string> variables_;
  std::vector<Axis> axes_;
  Evaluator<Ball> evaluator_;
  std::mt19937_64 random_;
};

}  // namespace regret
