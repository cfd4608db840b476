#include "regretcheck/sim/random.hpp"

#include <boost/random/normal_distribution.hpp>
#include <cstring>
#include <random>

namespace regret {
namespace {

struct Engine {
  using result_type = std::uint64_t;

  Random random;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() { return random.bits(); }
};

}  // namespace

Random::Random(std::uint64_t seed, std::uint64_t run) {
  std::seed_seq mixer{seed & UINT32_MAX, seed >> 32, run & UINT32_MAX, run >> 32};  // the standard fixes its output
  std::array<std::uint32_t, 8> words{};
  mixer.generate(words.begin(), words.end());
  std::memcpy(state_.data(), words.data(), sizeof(state_));
}

Random Random::split() {
  const std::uint64_t seed = bits();
  return Random(seed, bits());
}

double Random::normal() {
  double value = 0;
  fill_normal({&value, 1});
  return value;
}

[[gnu::flatten]] void Random::fill_normal(std::span<double> values) {
  Engine engine{*this};  // a copy stays in registers
  boost::random::normal_distribution<double> standard;
  for (double& value : values) value = standard(engine);
  *this = engine.random;
}

std::size_t pick(std::span<const double> weights, double total, double u) {
  double left = u * total;
  std::size_t chosen = 0;
  for (std::size_t index = 0; index < weights.size() && left >= 0; ++index) {
    if (weights[index] > 0) chosen = index;
    left -= weights[index];
  }
  return chosen;
}

}  // namespace regret
