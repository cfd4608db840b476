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

/// Arcs whose tails' probabilities are added up: those into one node, or those of one coordinate.
struct Bundle {
  struct Arc {
    int number, tail, place;
    int from;  ///< the group at which its tail's part of the forward pass's storage starts
  };

  int first = 0, count = 0;  ///< in `Plan::bundled`
  int width = 0;             ///< the groups of lanes that its tails have
};

/// What all copies share.
struct Plan {
  Trellis trellis;
  int rank;
  std::vector<int> by_coordinate, by_arc;  ///< the place in the basis, or `rank` for none
  std::vector<int> first_group{0};         ///< by node: its part of the forward pass's storage
  std::vector<Bundle> bundles;             ///< by node, and then by place
  std::vector<Bundle::Arc> bundled;
  double safe_theta;         ///< within this no path's weight, nor their sum, can overflow or underflow
  SquareMatrix exploration;  ///< gamma times the uniform law's E[x x^T]

  Plan(Trellis from, const Shape& shape)
      : trellis(std::move(from)),
        rank(shape.rank),
        by_coordinate(shape.dimension, rank),
        bundles(trellis.nodes() + rank),
        safe_theta((300 - shape.log_count) / shape.size),
        exploration(rank) {
    for (int place = 0; place < rank; ++place) by_coordinate[trellis.basis[place]] = place;
    for (const auto& arc : trellis.arcs)
      by_arc.push_back(arc.coordinate == Trellis::kNoCoordinate ? rank : by_coordinate[arc.coordinate]);

    std::vector<int> widths(trellis.nodes());  // of the basis that can precede a node
    for_each_bundled([&](Bundle& bundle, int tail, int arc) {
      int& width = widths[trellis.arcs[arc].head];
      width = std::max({width, widths[tail], by_arc[arc] < rank ? groups(by_arc[arc] + 1) : 0});
      bundle.width = std::max(bundle.width, widths[tail]);
      ++bundle.count;
    });
    // A bundle reads all its tails to one width, so the narrower ones are padded with zeros.
    for_each_bundled([&](Bundle& bundle, int tail, int) { widths[tail] = std::max(widths[tail], bundle.width); });
    for (const int width : widths) first_group.push_back(first_group.back() + width);
    int total = 0;
    for (Bundle& bundle : bundles) bundle.first = std::exchange(total, total + std::exchange(bundle.count, 0));
    bundled.resize(total);
    for_each_bundled([&](Bundle& bundle, int tail, int arc) {
      bundled[bundle.first + bundle.count++] = {arc, tail, by_arc[arc], first_group[tail]};
    });
  }

  void for_each_bundled(const auto& visit) {
    for (int tail = 0; tail < trellis.sink(); ++tail) {
      for (int arc = trellis.first_arc[tail]; arc < trellis.first_arc[tail + 1]; ++arc) {
        visit(bundles[trellis.arcs[arc].head], tail, arc);
        if (by_arc[arc] < rank) visit(bundles[trellis.nodes() + by_arc[arc]], tail, arc);
      }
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
  /// Calls `visit` on the arcs out of each node, from the sink back, and keeps its answer for the node.
  void backwards(double at_sink, const auto& visit) {
    const Trellis& trellis = plan_->trellis;
    by_node_.back() = at_sink;
    for (int node = trellis.sink() - 1; node >= 0; --node) {
      by_node_[node] = visit(trellis.first_arc[node], trellis.first_arc[node + 1]);
    }
  }

  void refresh() {
    if (std::ranges::all_of(theta_, [&](double theta) { return std::abs(theta) <= plan_->safe_theta; })) {
      weights_ = theta_;
      exponentiate(weights_);
      find_chances([&](int arc) { return weights_[plan_->by_arc[arc]]; });
      return;
    }
    // Weights are taken relative to the heaviest way on from each node, so that none overflows, whatever theta is.
    backwards(0, [&](int first, int end) {
      double heaviest = -std::numeric_limits<double>::infinity();
      for (int arc = first; arc < end; ++arc) {
        chances_[arc] = theta_[plan_->by_arc[arc]] + by_node_[plan_->trellis.arcs[arc].head];
        heaviest = std::max(heaviest, chances_[arc]);
      }
      for (int arc = first; arc < end; ++arc) chances_[arc] -= heaviest;
      return heaviest;
    });
    std::fill(chances_.begin() + std::ssize(plan_->by_arc), chances_.end(), 0);
    exponentiate(chances_);
    find_chances([&](int arc) { return chances_[arc]; });  // a sum is then at most the paths, and 2^(rank - 1)
  }

  void find_chances(const auto& weight_of) {
    const Trellis::Arc* arcs = plan_->trellis.arcs.data();
    backwards(1, [&](int first, int end) {
      double sum = 0;
      for (int arc = first; arc < end; ++arc) sum += chances_[arc] = weight_of(arc) * by_node_[arcs[arc].head];
      const double scale = 1 / sum;
      for (int arc = first; arc < end; ++arc) chances_[arc] *= scale;
      return sum;
    });
  }

  /// Adds `mass` times E[x x^T] to the lower triangle of `sum`.
  REGRETCHECK_VECTORISED void add_moment(double mass, SquareMatrix& sum) {
    const Plan& plan = *plan_;
    const int rank = plan.rank, nodes = plan.trellis.nodes();
    came_by_.resize(static_cast<std::size_t>(plan.first_group.back()) * kLanes);
    Lanes* came_by = lanes(came_by_.data());
    const double* chances = chances_.data();
    double* visits = by_node_.data();
    visits[0] = mass;
    const auto terms_of = [=](const Bundle::Arc* arcs) {
      return [=](int i) { return Term{chances[arcs[i].number], came_by + arcs[i].from}; };
    };
    for (int node = 1; node < nodes; ++node) {
      const auto [first, count, width] = plan.bundles[node];
      const Bundle::Arc* arcs = &plan.bundled[first];
      Lanes* to = came_by + plan.first_group[node];
      sum_terms(to, nullptr, width, count, terms_of(arcs));
      double visit = 0;
      for (const Bundle::Arc& arc : std::span(arcs, count)) {
        const double flow = visits[arc.tail] * chances[arc.number];
        visit += flow;
        if (arc.place == rank) continue;
        reinterpret_cast<double*>(to)[arc.place] = flow;
        sum[arc.place][arc.place] += flow;
      }
      visits[node] = visit;
    }
    for (int place = 0; place < rank; ++place) {
      const auto [first, count, width] = plan.bundles[nodes + place];
      sum_terms(lanes(sum[place]), lanes(sum[place]), width, count, terms_of(&plan.bundled[first]));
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
  Aligned by_node_, weights_, came_by_, solution_;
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
