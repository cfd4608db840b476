// Unless its name says otherwise, an iteration starts from the text of an instance, so reading it and checking that it
// is a distribution count. Those of one iteration stand beside a peer's first call.
#include <benchmark/benchmark.h>

#include "regretcheck/trade/curve.hpp"
#include "regretcheck/trade/feedback.hpp"
#include "regretcheck/trade/smoothness.hpp"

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

std::vector<Value> exploring_law(const std::string& name) {
  return feedback_law(load_instance(name), {Rational(2, 5), Rational(3, 4)});
}

void feedback(benchmark::State& state) {
  while (state.KeepRunning()) {
    for (const Value& chance : exploring_law("perturbed")) benchmark::DoNotOptimize(chance.decimal(50));
  }
}
BENCHMARK(feedback)->Iterations(1);

void divergence(benchmark::State& state) {
  while (state.KeepRunning())
    benchmark::DoNotOptimize(kl_divergence(exploring_law("base"), exploring_law("perturbed")).decimal(50));
}
BENCHMARK(divergence)->Iterations(1);

void information(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(smoothness(load_instance("base")).decimal());
}
BENCHMARK(information)->Iterations(1);

}  // namespace
}  // namespace regret::trade
