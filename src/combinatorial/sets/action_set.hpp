// The sets S of the paper: vectors of {0,1}^d with exactly k ones. Nothing here but `enumerate` lists a set.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "regretcheck/exact/rational.hpp"
#include "regretcheck/sim/random.hpp"

namespace regret::combinatorial {

inline constexpr std::int64_t kMaxDimension = 1'000'000;
inline constexpr std::int64_t kMaxEnumerated = 100'000;

/// The k coordinates at which an action is 1, counted from 0, in increasing order.
using Action = std::vector<int>;

struct Graph;
struct Trellis;
class Weights;

struct Shape {
  int dimension = 0;     ///< d
  int size = 0;          ///< k
  int rank = 0;          ///< the dimension of the actions' span
  double log_count = 0;  ///< ln |S|
  int arms = 0;          ///< n, the choices in a task; 0 for the paths of a graph that has no tasks
  /// The paper's environments put a loss on the first `lossy_dimension` coordinates, of which every action has
  /// `lossy_size`. That is all of them, except on Figure 1's graph, where it is half.
  int lossy_dimension = 0, lossy_size = 0;
};

/// Immutable, so one may be shared between threads.
class ActionSet {
 public:
  virtual ~ActionSet() = default;

  const Shape& shape() const { return shape_; }
  virtual Integer count() const = 0;
  virtual void draw_uniform(Random& random, Action& action) const = 0;
  /// An action of least total loss, given d finite losses.
  virtual void best(std::span<const double> losses, Action& action) const = 0;

  /// One 0-based index a task: its arm, its position in a ranking, or its vertex in a layer of Figure 1. On any other
  /// graph, the numbers of the path's edges.
  std::vector<int> arms(const Action& action) const;
  /// The action with these `arms`, if there is one.
  virtual std::optional<Action> from_arms(std::span<const int> arms) const = 0;
  /// The same, for a learner's answer: it throws `InputError` if there is none.
  Action played(std::span<const int> arms) const;

  /// Throws `TooLarge` for a ranking whose subsets are too many.
  virtual Trellis trellis() const = 0;
  /// Equal weights on all actions, to be mixed with uniform exploration at this rate. Throws `TooLarge` past the
  /// limits in weights/weights.hpp.
  virtual std::unique_ptr<Weights> weights(double exploration_rate) const;

 protected:
  explicit ActionSet(const Shape& shape) : shape_(shape) {}

 private:
  Shape shape_;
};

using SharedSet = std::shared_ptr<const ActionSet>;

// Each throws `InputError` unless k >= 1 and n >= 2, and `TooLarge` if d = kn is past `kMaxDimension`.

/// Equation 2. Arm i of task j is coordinate jn + i.
SharedSet multitask(std::int64_t k, std::int64_t n);
/// The paths of Figure 1, for even k: multitask on k/2 tasks, through the bijection of Section 3.2. The coordinates are
/// the edges of `figure_one(k, n)`.
SharedSet layered_paths(std::int64_t k, std::int64_t n);
/// Equation 4 with column sums of at most 1, for k <= n. Element j in position i is coordinate jn + i.
SharedSet ranking(std::int64_t k, std::int64_t n);
/// One of those three by the name of its problem: "multitask", "path" or "ranking".
SharedSet action_set(const std::string& problem, std::int64_t k, std::int64_t n);
/// Throws `InputError` unless k and n suit that problem, however large they are.
void check_sizes(const std::string& problem, std::int64_t k, std::int64_t n);

/// Equation 3, with a coordinate for each edge. Throws `InputError`, naming the vertices, for a cycle, a target that
/// cannot be reached, or paths of unequal length.
SharedSet paths(const Graph& graph);

/// Every action, in lexicographic order. Throws `TooLarge` past `kMaxEnumerated`.
std::vector<Action> enumerate(const ActionSet& set);

}  // namespace regret::combinatorial
