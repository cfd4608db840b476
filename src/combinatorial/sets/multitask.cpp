// Independent choices of one arm a task. Figure 1's paths are the same set with each coordinate written twice.
#include <algorithm>
#include <cmath>

#include "regretcheck/combinatorial/sets/tasks.hpp"
#include "regretcheck/combinatorial/sets/trellis.hpp"
#include "regretcheck/combinatorial/weights/weights.hpp"

namespace regret::combinatorial {
namespace {

class Multitask final : public ActionSet {
 public:
  explicit Multitask(const Shape& shape) : ActionSet(counted(shape)) {}

  Integer count() const override { return pow(Integer(shape().arms), static_cast<unsigned>(tasks())); }

  void draw_uniform(Random& random, Action& action) const override {
    const int n = shape().arms;
    action.resize(shape().size);
    for (int task = 0; task < tasks(); ++task) action[task] = task * n + static_cast<int>(random.below(n));
    add_lossless_edges(shape(), action);
  }

  void best(std::span<const double> losses, Action& action) const override {
    const int n = shape().arms;
    const auto loss = [&](int arm) { return doubled() ? losses[arm] + losses[arm + tasks() * n] : losses[arm]; };
    action.resize(shape().size);
    for (int task = 0; task < tasks(); ++task) {
      int chosen = task * n;
      double least = loss(chosen);
      for (int arm = task * n + 1; arm < (task + 1) * n; ++arm) {
        const double value = loss(arm);
        chosen += static_cast<int>(value < least) * (arm - chosen);  // a branch here could not be predicted
        least = std::min(least, value);
      }
      action[task] = chosen;
    }
    add_lossless_edges(shape(), action);
  }

  std::optional<Action> from_arms(std::span<const int> arms) const override {
    std::optional<Action> action = choose_arms(shape(), arms);
    if (action) {
      action->resize(shape().size);
      add_lossless_edges(shape(), *action);
    }
    return action;
  }

  Trellis trellis() const override {
    const int n = shape().arms, between = doubled() ? n : 0;
    Trellis result;
    for (int task = 0; task < tasks(); ++task) {
      const int here = result.nodes(), next = here + between + 1;
      for (int arm = 0; arm < n; ++arm) {
        result.arcs.push_back({doubled() ? here + 1 + arm : next, task * n + arm});
        if (task == 0 || arm > 0) result.basis.push_back(task * n + arm);
      }
      result.end_node();
      for (int arm = 0; arm < between; ++arm) {
        result.arcs.push_back({next, (tasks() + task) * n + arm});
        result.end_node();
      }
    }
    result.end_node();
    return result;
  }

  std::unique_ptr<Weights> weights(double exploration_rate) const override {
    return task_weights(shape(), exploration_rate);
  }

 private:
  static Shape counted(Shape shape) {
    shape.rank = shape.lossy_size * (shape.arms - 1) + 1;
    shape.log_count = shape.lossy_size * std::log(shape.arms);
    return shape;
  }

  int tasks() const { return shape().lossy_size; }
  bool doubled() const { return shape().size > tasks(); }
};

}  // namespace

SharedSet multitask(std::int64_t k, std::int64_t n) {
  return std::make_shared<Multitask>(shape_of_tasks("multitask", k, n));
}

SharedSet layered_paths(std::int64_t k, std::int64_t n) {
  Shape shape = shape_of_tasks("path", k, n);
  shape.lossy_dimension /= 2;
  shape.lossy_size /= 2;
  return std::make_shared<Multitask>(shape);
}

}  // namespace regret::combinatorial
