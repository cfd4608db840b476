// Exponential weights on multitask are a product of one law p a task. Their mixture with the uniform law u is not, but
// its P is diagonal plus low rank in each task, and that solves in O(d). With m = (1 - gamma) p + gamma u, P v = x has
//
//   v = (x - (1 - gamma) p delta)/m + a constant,
//
// where a task's delta is the sum of (p - u) . v over the other tasks. Put h = (p - u)/m at the arm played, and
// c = sum of (1 - gamma) p (p - u)/m, which is in [0, 1). Then delta = (G - h)/(1 - c), and the sum G of (p - u) . v
// over all tasks satisfies G (1 + sum of c/(1 - c)) = sum of h/(1 - c).
#include "regretcheck/combinatorial/numeric/lanes.hpp"
#include "regretcheck/combinatorial/sets/tasks.hpp"
#include "regretcheck/combinatorial/weights/weights.hpp"

namespace regret::combinatorial {
namespace {

/// Each lane is a task. An array by arm holds all arms of one group of tasks, then those of the next.
class TaskWeights final : public Weights {
 public:
  TaskWeights(const Shape& shape, double gamma)
      : shape_(shape),
        tasks_(shape.lossy_size),
        arms_(shape.arms),
        gamma_(gamma),
        theta_(static_cast<std::size_t>(padded(tasks_)) * arms_),
        law_(theta_.size()),
        cumulative_(theta_.size()),
        inverse_mixed_(theta_.size()),
        stretch_(padded(tasks_)),
        delta_(padded(tasks_)) {
    move_and_refresh(0);
  }

  std::unique_ptr<Weights> clone() const override { return std::make_unique<TaskWeights>(*this); }
  double work() const override { return 10.0 * theta_.size(); }

  void draw(Random& random, Action& action) const override {
    action.resize(shape_.size);
    draw_arms(random, action);
    add_lossless_edges(shape_, action);
  }

  double probability(const Action& action) const override {
    double product = 1;
    for (int task = 0; task < tasks_; ++task) product *= law_[slot(task, action[task])];
    return product;
  }

  std::vector<double> solve(const Action& x) override {
    find_deltas(x);
    double constant = 1 - tasks_;  // chosen to make m . v = 1
    for (int task = 0; task < tasks_; ++task) constant += (1 - gamma_) * delta_[task];
    std::vector<double> v(shape_.dimension);
    for (int coordinate = 0; coordinate < shape_.lossy_dimension; ++coordinate) {
      const int task = coordinate / arms_, at = slot(task, coordinate);
      const double played = coordinate == x[task] ? 1 : 0;
      v[coordinate] = (played - (1 - gamma_) * law_[at] * delta_[task]) * inverse_mixed_[at] + constant / tasks_;
    }
    return v;
  }

  void shift(const Action& x, double step) override {
    for (int task = 0; task < tasks_; ++task) {
      const int at = slot(task, x[task]);
      theta_[at] += step * inverse_mixed_[at];
    }
    find_deltas(x);
    move_and_refresh(step);
  }

 private:
  int slot(int task, int coordinate) const {
    return ((task / kLanes - task) * arms_ + coordinate) * kLanes + task % kLanes;
  }

  REGRETCHECK_VECTORISED void draw_arms(Random& random, Action& action) const {
    const Lanes* cumulative = lanes(cumulative_.data());
    for (int first = 0; first < tasks_; first += kLanes, cumulative += arms_) {
      const Lanes target =
          Lanes{random.uniform(), random.uniform(), random.uniform(), random.uniform()} * cumulative[arms_ - 1];
      LaneBits passed{};  // a true comparison is -1
      for (int arm = 0; arm + 1 < arms_; ++arm) passed -= reinterpret_cast<LaneBits>(cumulative[arm] <= target);
      for (int task = first; task < std::min(first + kLanes, tasks_); ++task) {
        action[task] = task * arms_ + static_cast<int>(passed[task - first]);
      }
    }
  }

  void find_deltas(const Action& x) {
    const double uniform = 1.0 / arms_;
    double weighted = 0, divisor = 1;
    for (int task = 0; task < tasks_; ++task) {
      const int at = slot(task, x[task]);
      delta_[task] = (law_[at] - uniform) * inverse_mixed_[at];
      weighted += delta_[task] * stretch_[task];
      divisor += stretch_[task] - 1;
    }
    const double sum = weighted / divisor;
    for (int task = 0; task < tasks_; ++task) delta_[task] = (sum - delta_[task]) * stretch_[task];
  }

  /// Adds `step` times the term in delta to theta, whose largest in each task becomes 0, and works out the rest anew.
  REGRETCHECK_VECTORISED void move_and_refresh(double step) {
    const int arms = arms_;
    const double exploit = 1 - gamma_, uniform = 1.0 / arms, explore = gamma_ * uniform;
    Lanes *theta = lanes(theta_.data()), *law = lanes(law_.data());
    Lanes *cumulative = lanes(cumulative_.data()), *inverse_mixed = lanes(inverse_mixed_.data());
    for (int group = 0; group < groups(tasks_); ++group) {
      const int first = group * arms, end = first + arms;
      const Lanes pull = step * exploit * lanes(delta_.data())[group];
      Lanes top = Lanes{} - 1e308, sum{}, overlap{};
      for (int i = first; i < end; ++i) {
        const Lanes moved = theta[i] - pull * law[i] * inverse_mixed[i];
        theta[i] = moved;
        top = top < moved ? moved : top;
      }
      for (int i = first; i < end; ++i) {
        Lanes weight = theta[i] -= top;
        exponentiate(weight);
        law[i] = weight;
        cumulative[i] = sum += weight;
      }
      const Lanes scale = 1.0 / sum;
      for (int i = first; i < end; ++i) {
        const Lanes p = law[i] *= scale, inverse = 1.0 / (exploit * p + explore);
        inverse_mixed[i] = inverse;
        overlap += p * inverse;
      }
      lanes(stretch_.data())[group] = 1.0 / (uniform * overlap);  // 1 - c = sum of p u/m, which cannot cancel
    }
  }

  Shape shape_;
  int tasks_, arms_;
  double gamma_;
  Aligned theta_, law_, cumulative_, inverse_mixed_;  ///< by arm; `cumulative_` is not scaled to end at 1
  Aligned stretch_, delta_;                           ///< by task; `stretch_` is 1/(1 - c)
};

}  // namespace

std::unique_ptr<Weights> task_weights(const Shape& shape, double exploration_rate) {
  return std::make_unique<TaskWeights>(shape, exploration_rate);
}

}  // namespace regret::combinatorial
