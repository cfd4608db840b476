#include "regretcheck/trade/game/market.hpp"

#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/trade/game/remembered.hpp"

namespace regret::trade {

std::vector<double> tabulate(const std::vector<Arc>& curve, Grid grid) {
  const auto size = static_cast<long>(grid.size);
  std::vector<double> gains;
  gains.reserve(size);
  for (const Arc& arc : curve) {
    // The last grid price on this arc. Balls, and not doubles, because the terms of a narrow piece's formula cancel.
    const Expr end = arc.to * size;
    const long last = numerator(*Value(arc.includes_to ? floor(end) : ceil(end) - 1).rational()).convert_to<long>();
    const long bits = arc.formula.contains(Kind::Integral) ? 48 : 128;
    Evaluator<Ball> evaluator({kPrice}, bits);
    const std::size_t formula = evaluator.add(arc.formula);
    while (std::ssize(gains) < last) {
      checkpoint();
      const Rational price(std::ssize(gains) + 1, size);
      evaluator.move_to(std::array{Ball(price, bits)});
      const Ball& gain = evaluator[formula];
      const bool sharp = gain.is_finite() && gain.accurate_bits() >= 40;
      gains.push_back(sharp || gain.is_exact() ? gain.to_double()
                                               : Value(substitute(arc.formula, {{kPrice, price}})).to_double());
    }
  }
  return gains;
}

Market::Market(const Instance& instance, const Tuned& learner, double benchmark, std::vector<double> gains)
    : sampler_(remembered::sampler(instance)), benchmark_(benchmark), gains_(std::move(gains)) {
  if (!learner.fixed_prices) return;
  const auto& [seller, buyer] = *learner.fixed_prices;
  fixed_.emplace(Value(seller).to_double(), Value(buyer).to_double());
  fixed_gain_ = expected_gft(instance, {seller, buyer}).to_double();
}

}  // namespace regret::trade
