// Matchings that give each of k elements its own position among n.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "regretcheck/combinatorial/sets/assignment.hpp"
#include "regretcheck/combinatorial/sets/tasks.hpp"
#include "regretcheck/combinatorial/sets/trellis.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

/// Of the pairs of a position and a subset of the elements.
constexpr std::int64_t kMaxRankingStates = 1 << 21;

class Ranking final : public ActionSet {
 public:
  explicit Ranking(const Shape& shape) : ActionSet(counted(shape)), k_(shape.size), n_(shape.arms) {}

  Integer count() const override {
    Integer product = 1;
    for (int element = 0; element < k_; ++element) product *= n_ - element;
    return product;
  }

  void draw_uniform(Random& random, Action& action) const override {
    // Floyd's algorithm draws the positions, and each goes to a random place among those before it.
    thread_local std::vector<bool> taken;  // all false between draws
    if (std::ssize(taken) < n_) taken.resize(n_);
    action.resize(k_);
    for (int drawn = 0; drawn < k_; ++drawn) {
      const int last = n_ - k_ + drawn, position = static_cast<int>(random.below(last + 1));
      action[drawn] = taken[position] ? last : position;
      taken[action[drawn]] = true;
      std::swap(action[drawn], action[random.below(drawn + 1)]);
    }
    for (const int position : action) taken[position] = false;
    to_coordinates(action);
  }

  void best(std::span<const double> losses, Action& action) const override {
    action = cheapest_assignment(losses, k_, n_);
    to_coordinates(action);
  }

  std::optional<Action> from_arms(std::span<const int> arms) const override {
    if (std::set<int>(arms.begin(), arms.end()).size() != arms.size()) return std::nullopt;
    return choose_arms(shape(), arms);
  }

  Trellis trellis() const override {
    if (std::ldexp(n_, k_) > kMaxRankingStates) {
      throw TooLarge(
          fmt::format("weights on rankings take time and memory in proportion to n 2^k, which must be at most "
                      "{}, but k is {} and n is {}",
                      kMaxRankingStates, k_, n_));
    }
    Trellis result;
    std::vector<unsigned> layer{0}, next;
    std::vector<int> node_of(std::size_t{1} << k_);
    for (int position = 0; position < n_; ++position) {
      const int first = result.nodes() + static_cast<int>(layer.size());
      const auto add_arc = [&](unsigned placed, int coordinate) {
        if (node_of[placed] < first) {
          node_of[placed] = first + static_cast<int>(next.size());
          next.push_back(placed);
        }
        result.arcs.push_back({node_of[placed], coordinate});
      };
      for (const unsigned placed : layer) {
        if (k_ - std::popcount(placed) < n_ - position) add_arc(placed, Trellis::kNoCoordinate);
        for (int element = 0; element < k_; ++element) {
          if ((placed >> element & 1U) == 0) add_arc(placed | 1U << element, element * n_ + position);
        }
        result.end_node();
      }
      layer = std::exchange(next, {});
      for (int element = 0; element < k_; ++element) {
        if (in_basis(element, position)) result.basis.push_back(element * n_ + position);
      }
    }
    result.end_node();
    return result;
  }

 private:
  static Shape counted(Shape shape) {
    shape.rank = std::min(shape.size, shape.arms - 1) * (shape.arms - 1) + 1;
    for (int element = 0; element < shape.size; ++element) shape.log_count += std::log(shape.arms - element);
    return shape;
  }

  /// All rows have one sum, which the first row gives. If k = n, so do the columns, and they give the last row.
  bool in_basis(int element, int position) const { return element == 0 || (position > 0 && element < n_ - 1); }

  void to_coordinates(Action& positions) const {
    for (int element = 0; element < k_; ++element) positions[element] += element * n_;
  }

  int k_, n_;
};

}  // namespace

SharedSet ranking(std::int64_t k, std::int64_t n) { return std::make_shared<Ranking>(shape_of_tasks("ranking", k, n)); }

}  // namespace regret::combinatorial
