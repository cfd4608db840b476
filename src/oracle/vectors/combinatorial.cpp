#include "regretcheck/combinatorial/quantities.hpp"
#include "regretcheck/combinatorial/sets/action_set.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/oracle/vectors/kinds.hpp"

namespace regret::oracle {
namespace {

constexpr Mistake kRidge{"ridge", "inverts P + lambda I, or P where it is singular, in place of the pseudo-inverse"};
constexpr Mistake kUnmixed{"unmixed-covariance", "leaves the exploration out of P, or mixes it task by task"};
constexpr Mistake kCentre{"centre", "does not subtract the centre from the loss"};
constexpr Mistake kCancellation{"cancellation", "computes 1 - (1 - x)^T or 1 - Phi(z) as written, which rounds to 0"};
constexpr Mistake kOneSided{"one-sided-clip", "counts clipping at one end of [0, 1] only"};

using Column = std::vector<Rational>;
using Matrix = std::vector<Column>;

Column times(const Matrix& a, const Column& x) {
  Column y(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = 0; j < x.size(); ++j) y[i] += a[i][j] * x[j];
  }
  return y;
}

/// A solution of A z = b, for positive semidefinite A and b in its range. A zero pivot there has a zero row.
Column solve_semidefinite(Matrix a, Column b) {
  for (std::size_t pivot = 0; pivot < b.size(); ++pivot) {
    if (a[pivot][pivot] == 0) continue;
    for (std::size_t row = 0; row < b.size(); ++row) {
      if (row == pivot) continue;
      const Rational factor = a[row][pivot] / a[pivot][pivot];
      for (std::size_t j = 0; j < b.size(); ++j) a[row][j] -= factor * a[pivot][j];
      b[row] -= factor * b[pivot];
    }
  }
  for (std::size_t i = 0; i < b.size(); ++i) b[i] = a[i][i] == 0 ? 0 : b[i] / a[i][i];
  return b;
}

/// P z, where P^2 z = x: the solution of P v = x that lies in the range of P.
Column pseudo_inverse_times(const Matrix& p, const Column& x) {
  Matrix square;
  square.reserve(p.size());
  for (const Column& column : p) square.push_back(times(p, column));
  return times(p, solve_semidefinite(square, x));
}

Matrix second_moment(const combinatorial::ActionSet& set, const std::vector<int>& weights, const Rational& gamma) {
  const std::vector<combinatorial::Action> actions = combinatorial::enumerate(set);
  Column products(actions.size(), 1);
  Rational total = 0;
  for (std::size_t a = 0; a < actions.size(); ++a) {
    for (const int i : actions[a]) products[a] *= weights[i];
    total += products[a];
  }
  Matrix moment(weights.size(), Column(weights.size()));
  for (std::size_t a = 0; a < actions.size(); ++a) {
    const Rational probability = (1 - gamma) * products[a] / total + gamma / actions.size();
    for (const int i : actions[a]) {
      for (const int j : actions[a]) moment[i][j] += probability;
    }
  }
  return moment;
}

void add_estimates(Vectors& vectors) {
  struct Case {
    const char* problem;
    int k, n;
    double gamma;
    std::vector<int> weights, arms;
    double loss;
    Mistake catches;
  };
  VectorKind kind(vectors, "exp2-estimate",
                  "One coordinate of (loss - centre) P^+ x. Arm i of task j is coordinate jn + i, and in a ranking the "
                  "arms differ. P is E[x x^T] when x is uniform with probability gamma, and otherwise in proportion to "
                  "the product of its coordinates' weights, which stand for exp(-eta L).");
  for (const Case& c :
       std::initializer_list<Case>{{"multitask", 2, 2, 0.5, {1, 1, 1, 1}, {0, 1}, 1.5, kCentre},
                                   {"multitask", 2, 3, 0.1, {4, 2, 1, 1, 5, 9}, {2, 0}, 0.25, kUnmixed},
                                   {"multitask", 3, 2, 0.01, {99, 1, 1, 50, 7, 3}, {1, 0, 0}, 3, kRidge},
                                   {"ranking", 2, 3, 0.2, {3, 1, 2, 1, 6, 1}, {1, 2}, 0.5, kRidge}}) {
    const combinatorial::SharedSet set = combinatorial::action_set(c.problem, c.k, c.n);
    const combinatorial::Action action = set->from_arms(c.arms).value();
    Column x(c.weights.size());
    for (const int i : action) x[i] = as_written(c.loss) - Rational(c.k) / 2;
    const Column estimate = pseudo_inverse_times(second_moment(*set, c.weights, as_written(c.gamma)), x);
    for (std::size_t i = 0; i < estimate.size(); ++i) {
      kind.add({{"problem", c.problem},
                {"k", c.k},
                {"n", c.n},
                {"gamma", c.gamma},
                {"centre", c.k / 2.0},
                {"weights", c.weights},
                {"arms", c.arms},
                {"loss", c.loss},
                {"coordinate", i}},
               Value(estimate[i]), c.catches, {1e-9, 1e-10});
    }
  }
}

void add_clip_probabilities(Vectors& vectors) {
  struct Case {
    double sigma, eps;
    long horizon;
    Mistake catches;
  };
  VectorKind kind(vectors, "clip-probability",
                  "The probability that in some of T rounds 1/2 + Z or 1/2 - eps + Z leaves [0, 1], where each round "
                  "draws one Z, normal with mean 0 and standard deviation sigma.");
  for (const Case& c : std::initializer_list<Case>{{0.25, 0.1, 1, kOneSided},
                                                   {0.125, 0.01, 1000, kOneSided},
                                                   {0.0625, 0.03125, 2, kCancellation},
                                                   {0.04, 0.02, 64, kCancellation},
                                                   {0.03, 0.002, 10'000, kCancellation}}) {
    Scope scope = combinatorial::formulas();
    scope.set("noise", as_written(c.sigma));
    scope.set("gap", as_written(c.eps));
    scope.set("rounds", c.horizon);
    kind.add({{"sigma", c.sigma}, {"eps", c.eps}, {"T", c.horizon}},
             Value(parse_expr("clip_probability(noise, gap, rounds)", scope)), c.catches, {1e-9, 0});
  }
}

}  // namespace

void add_combinatorial_vectors(Vectors& vectors) {
  add_estimates(vectors);
  add_clip_probabilities(vectors);
}

}  // namespace regret::oracle
