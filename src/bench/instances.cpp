// Unless its name says otherwise, an iteration starts from the text of an instance, so reading it and checking that it
// is a distribution count.
#include <benchmark/benchmark.h>

#include "regretcheck/trade/curve.hpp"

namespace regret::trade {
namespace {

void equation_5(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(gft_curve(load_instance("base")));
}
BENCHMARK(equation_5);

void fifty_digits(benchmark::State& state) {
  const Prices prices = Prices::single(Rational(2, 5));
  while (state.KeepRunning()) benchmark::DoNotOptimize(expected_gft(load_instance("perturbed"), prices).decimal(50));
}
BENCHMARK(fifty_digits);

void fifty_digits_once_loaded(benchmark::State& state) {
  const Instance instance = load_instance("perturbed");
  const Prices prices = Prices::single(Rational(2, 5));
  while (state.KeepRunning()) benchmark::DoNotOptimize(expected_gft(instance, prices).decimal(50));
}
BENCHMARK(fifty_digits_once_loaded);

}  // namespace
}  // namespace regret::trade
