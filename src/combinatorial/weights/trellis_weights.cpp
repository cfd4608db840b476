// Exponential weights on the paths of a trellis are a Markov chain, whose chances a backward pass finds. A forward pass
// carries to each node the probability of having come by each basis coordinate, and so gives E[x x^T] on the basis,
// where it is invertible. The solution that is zero off the basis solves the whole of P v = x.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "regretcheck/combinatorial/numeric/dense.hpp"
#include "regretcheck/combinatorial/sets/trellis.hpp"
#include "regretcheck/combinatorial/weights/weights.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

/// What all copies share.
struct Plan {
  Trellis trellis;
  int rank;
  std::vector<int> by_coordinate, by_arc;  ///< the place in the basis, or `rank` for none
  std::vector<int> first_group{0};         ///< by node: its part of the forward pass's storage
  SquareMatrix exploration;                ///< gamma times the uniform law's E[x x^T]

  Plan(Trellis from, const Shape& shape)
      : trellis(std::move(from)), rank(shape.rank), by_coordinate(shape.dimension, rank), exploration(rank) {
    for (int place = 0; place < rank; ++place) by_coordinate[trellis.basis[place]] = place;
    std::vector<int> earlier(trellis.nodes());  // how much of the basis can precede a node
    for (int node = 0; node < trellis.nodes(); ++node) {
      for (const auto& [head, coordinate] : trellis.leaving(node)) {
        const int place = by_arc.emplace_back(coordinate == Trellis::kNoCoordinate ? rank : by_coordinate[coordinate]);
        earlier[head] = std::max({earlier[head], earlier[node], place < rank ? place + 1 : 0});
      }
      first_group.push_back(first_group.back() + groups(earlier[node]));
    }
  }
};

class TrellisWeights final : public Weights {
 public:
  TrellisWeights(const std::shared_ptr<Plan>& plan, double gamma)
      : plan_(plan),
        exploit_(1 - gamma),
        theta_(padded(plan->rank + 1)),
        chances_(padded(static_cast<int>(plan->trellis.arcs.size()))),
        by_node_(plan->trellis.nodes()),
        solution_(padded(plan->rank)),
        moment_(plan->rank) {
    refresh();
    add_moment(gamma, plan->exploration);
    came_by_ = Aligned();
    for (int place = 0; place < plan->rank; ++place) {
      if (plan->exploration[place][place] >= kLeastExploration) continue;
      throw TooLarge(
          fmt::format("exploration must reach each coordinate with probability at least {}, for the "
                      "covariance to be inverted accurately, but reaches coordinate {} with {:.3g}",
                      kLeastExploration, plan->trellis.basis[place], plan->exploration[place][place]));
    }
  }

  std::unique_ptr<Weights> clone() const override { return std::make_unique<TrellisWeights>(*this); }

  double work() const override {
    const double rank = plan_->rank;
    return (rank + 30) * chances_.size() + rank * rank * rank / 6;
  }

  void draw(Random& random, Action& action) const override { plan_->trellis.draw(chances_, random, action); }

  double probability(const Action& action) const override {
    const std::vector<int> path = plan_->trellis.arcs_of(action).value();
    double product = 1;
    for (const int arc : path) product *= chances_[arc];
    return product;
  }

  std::vector<double> solve(const Action& x) override {
    solve_on_basis(x);
    std::vector<double> v(plan_->by_coordinate.size());
    for (int place = 0; place < plan_->rank; ++place) v[plan_->trellis.basis[place]] = solution_[place];
    return v;
  }

  void shift(const Action& x, double step) override {
    solve_on_basis(x);
    for (int place = 0; place < plan_->rank; ++place) theta_[place] += step * solution_[place];
    refresh();
  }

 private:
  /// Weights are taken relative to the heaviest way on from each node, so that none overflows, whatever theta is.
  void refresh() {
    const Trellis& trellis = plan_->trellis;
    const auto backwards = [&](auto&& visit) {
      for (int node = trellis.sink() - 1; node >= 0; --node) {
        by_node_[node] = visit(trellis.first_arc[node], trellis.first_arc[node + 1]);
      }
    };
    by_node_.back() = 0;
    backwards([&](int first, int end) {
      double heaviest = -std::numeric_limits<double>::infinity();
      for (int arc = first; arc < end; ++arc) {
        chances_[arc] = theta_[plan_->by_arc[arc]] + by_node_[trellis.arcs[arc].head];
        heaviest = std::max(heaviest, chances_[arc]);
      }
      for (int arc = first; arc < end; ++arc) chances_[arc] -= heaviest;
      return heaviest;
    });
    std::fill(chances_.begin() + std::ssize(trellis.arcs), chances_.end(), 0);
    exponentiate(chances_);
    by_node_.back() = 1;
    backwards([&](int first, int end) {
      double sum = 0;  // from 1 to the number of paths, which is at most 2^(rank - 1)
      for (int arc = first; arc < end; ++arc) sum += chances_[arc] *= by_node_[trellis.arcs[arc].head];
      const double scale = 1 / sum;
      for (int arc = first; arc < end; ++arc) chances_[arc] *= scale;
      return sum;
    });
  }

  /// Adds `mass` times E[x x^T] to the lower triangle of `sum`.
  REGRETCHECK_VECTORISED void add_moment(double mass, SquareMatrix& sum) {
    const Plan& plan = *plan_;
    const int rank = plan.rank, stride = groups(rank);
    const int *first_arc = plan.trellis.first_arc.data(), *first_group = plan.first_group.data();
    came_by_.assign(static_cast<std::size_t>(plan.first_group.back()) * kLanes, 0);
    Lanes *came_by = lanes(came_by_.data()), *rows = lanes(sum[0]);
    std::ranges::fill(by_node_, 0);
    by_node_.front() = mass;
    for (int node = 0; node < plan.trellis.sink(); ++node) {
      const Lanes* from = came_by + first_group[node];
      const int width = first_group[node + 1] - first_group[node];
      const double visit = by_node_[node];
      for (int arc = first_arc[node]; arc < first_arc[node + 1]; ++arc) {
        const int head = plan.trellis.arcs[arc].head, place = plan.by_arc[arc];
        const double chance = chances_[arc], flow = visit * chance;
        Lanes* to = came_by + first_group[head];
        by_node_[head] += flow;
        if (place == rank) {
          for (int i = 0; i < width; ++i) to[i] += chance * from[i];
          continue;
        }
        Lanes* row = rows + static_cast<std::ptrdiff_t>(place) * stride;
        for (int i = 0; i < width; ++i) {
          const Lanes both = chance * from[i];
          to[i] += both;
          row[i] += both;
        }
        const Lanes own = Lanes{0, 1, 2, 3} == static_cast<double>(place % kLanes) ? flow - Lanes{} : Lanes{};
        to[place / kLanes] += own;
        row[place / kLanes] += own;
      }
    }
  }

  void solve_on_basis(const Action& x) {
    moment_ = plan_->exploration;
    add_moment(exploit_, moment_);
    std::ranges::fill(solution_, 0);
    for (const int coordinate : x) {
      if (plan_->by_coordinate[coordinate] < plan_->rank) solution_[plan_->by_coordinate[coordinate]] = 1;
    }
    if (!solve_definite(moment_, solution_)) {
      throw Undecided("the covariance has become singular in double precision; it needs a larger gamma");
    }
  }

  std::shared_ptr<const Plan> plan_;
  double exploit_;
  Aligned theta_;    ///< by place in the basis, and 0 after it
  Aligned chances_;  ///< by arc: of taking it, once at its tail
  // Scratch.
  Aligned by_node_, came_by_, solution_;
  SquareMatrix moment_;
};

}  // namespace

std::unique_ptr<Weights> trellis_weights(Trellis trellis, const Shape& shape, double exploration_rate) {
  if (shape.rank > kMaxDenseRank) {
    throw TooLarge(fmt::format("the covariance is inverted densely, so the actions' rank must be at most {}, but is {}",
                               kMaxDenseRank, shape.rank));
  }
  if (std::int64_t{shape.rank} * trellis.nodes() > kMaxTrellisEntries) {
    throw TooLarge(
        fmt::format("the actions' rank times the states of their recursion must be at most {}, but is {} x {}",
                    kMaxTrellisEntries, shape.rank, trellis.nodes()));
  }
  return std::make_unique<TrellisWeights>(std::make_shared<Plan>(std::move(trellis), shape), exploration_rate);
}

}  // namespace regret::combinatorial
