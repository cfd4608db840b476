#include "regretcheck/combinatorial/setup.hpp"

#include <fmt/format.h>

#include "regretcheck/combinatorial/formulas.hpp"
#include "regretcheck/combinatorial/sets/graph.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

/// n columns and paths of k edges; with only one of the two, a square.
Graph read_grid(const Simulation& request) {
  if (!request.has("k") && !request.has("n")) {
    throw InputError("--graph grid needs --n, the vertices in a row, or --k, the edges of a path");
  }
  const std::int64_t n = request.has("n") ? request.integer("n", 2, kMaxEdges) : 0;
  const std::int64_t k = request.has("k") ? request.integer("k", 2, kMaxEdges) : 2 * (n - 1);
  const std::int64_t columns = n > 0 ? n : k / 2 + 1;
  if (k < columns) {
    throw InputError(fmt::format("--k: must be at least {} to cross a grid of that many columns, but is {}", n, k));
  }
  return grid(k + 2 - columns, columns);
}

SharedSet read_paths(const Simulation& request) {
  if (request.text("graph") == "grid") return paths(read_grid(request));
  SharedSet set = paths(read_graph(request.text("graph")));
  const int length = set->shape().size;
  if (request.has("n")) throw InputError("--n does not apply to a graph from a file");
  if (request.has("k") && request.integer("k", 1, kMaxEdges) != length) {
    throw InputError(fmt::format("--k: must be {}, the edges of a path in {}, but is {}", length, request.text("graph"),
                                 request.text("k")));
  }
  return set;
}

}  // namespace

Expr Setup::count() const { return graph ? Expr(graph->count()) : formula(problem + "_actions", {k, n}); }

Expr Setup::rank() const { return graph ? Expr(graph->shape().rank) : formula(problem + "_rank", {k, n}); }

Setup read_setup(const Simulation& request) {
  index_among("PROBLEM", request.problem, {"multitask", "path", "ranking"});
  Setup setup{.problem = request.problem};
  if (request.choice("noise", {"correlated", "independent"}) == "independent") setup.noise = Noise::Independent;
  if (request.has("graph")) {
    if (request.problem != "path") throw InputError("--graph applies to path, but the problem is " + request.problem);
    setup.graph = read_paths(request);
    setup.k = setup.graph->shape().size;
    return setup;
  }
  setup.k = request.integer("k", 1, kMaxSize);
  setup.n = request.integer("n", 2, kMaxSize);
  check_sizes(setup.problem, setup.k, setup.n);
  return setup;
}

Quantities read_quantities(const Setup& setup, const Simulation& request, const std::vector<Declared>& parameters,
                           Bindings known) {
  known.insert({{"k", setup.k}, {"d", setup.dimension()}, {"r", setup.rank()}});
  known.emplace("n", Rational(setup.dimension()) / setup.k);
  const std::string eps = formula_text((setup.graph ? "multitask" : setup.problem) + "_eps", {"sigma", "k", "n", "T"});
  return {request, {{"sigma", formula_text("sigma", {"T"})}, {"eps", eps}}, parameters, known};
}

LossLaw read_law(const Setup& setup, const Quantities& quantities, bool clipped) {
  return {quantities.real("sigma", kLeastSigma, kMaxScale), quantities.real("eps", 0, kMaxScale), setup.noise, clipped};
}

Bound lower_bound(const Setup& setup, const Quantities& quantities, bool clipped) {
  const bool ranks = setup.problem == "ranking";
  if (setup.graph) return {{}, "the paper proves one on Figure 1's graph only"};
  if (setup.noise != Noise::Correlated) return {{}, "the paper's needs correlated noise"};
  if (ranks && 2 * setup.k > setup.n) return {{}, "Theorem 3 needs k <= n/2"};
  if (quantities.given("eps")) return {{}, "the paper's needs its own eps"};
  const Expr horizon = quantities.expr("T");
  if (!clipped) {
    return {formula(setup.problem + "_unclipped", {quantities.expr("sigma"), setup.k, setup.n, horizon}),
            ranks ? "Lemma 6" : "Lemma 4"};
  }
  if (quantities.given("sigma")) return {{}, "Theorem 5 needs its own sigma"};
  const Integer least = Integer(setup.lossy_size()) * setup.lossy_dimension();
  if (horizon.number() < least) return {{}, "Theorem 5 needs T >= " + least.str()};
  const int theorem = ranks ? 3 : setup.problem == "path" ? 2 : 1;
  return {formula(setup.problem + "_lower", {setup.k, setup.n, horizon}), fmt::format("Theorem {}", theorem)};
}

}  // namespace regret::combinatorial
