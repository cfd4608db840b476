// One iteration each, since the peers' calls too are the first of their process.
#include <benchmark/benchmark.h>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/prover/best.hpp"

namespace regret {
namespace {

void eval_closed_form(benchmark::State& state) {
  while (state.KeepRunning())
    benchmark::DoNotOptimize(Value(parse_expr("integral(x, 0, 2, x*ln(1 + x)) + sqrt(8)/3")).decimal());
}
BENCHMARK(eval_closed_form)->Iterations(1);

void eval_long_sum(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(Value(parse_expr("sum(t, 1, 10^6, 1/sqrt(t))")).decimal());
}
BENCHMARK(eval_long_sum)->Iterations(1);

void best_ratio(benchmark::State& state) {
  Scope scope;
  scope.declare("c");
  while (state.KeepRunning())
    benchmark::DoNotOptimize(best(parse_claim("forall x in [1, 10]: ln(x) <= c*x", scope), "c", 12));
}
BENCHMARK(best_ratio)->Iterations(1);

}  // namespace
}  // namespace regret
