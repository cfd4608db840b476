#include "regretcheck/oracle/conform/law.hpp"

#include <algorithm>
#include <cmath>

namespace regret::oracle {

Chance Chance::blurred(double blur) const { return {exact, std::max(least - blur, 0.0), std::min(most + blur, 1.0)}; }

Law::Law(std::size_t size, bool may_underflow)
    : probabilities_(size, 1.0 / size), sunk_(size), may_underflow_(may_underflow) {}

void Law::set(std::vector<double> probabilities) {
  constexpr double kSinking = 1e-35;
  probabilities_ = std::move(probabilities);
  afloat_ = typical_ = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    const double p = probabilities_[i];
    if (may_underflow_ && p < kSinking) sunk_[i] = 1;
    if (!has_sunk(i)) afloat_ += p;
    typical_ += p * p * (1 + 1e-6);
  }
  // An all but certain choice leads too.
  typical_ = std::min(typical_, 0.99);
}

Chance Law::chance_of(std::size_t choice) const {
  return widen(probabilities_[choice], has_sunk(choice) ? 0 : probabilities_[choice]);
}

// An event is least likely when its own sunken choices have lost all their weight and the others none, and conversely.
Chance Law::widen(double mass, double afloat) const {
  const double factor = std::exp(std::min(slack, 100.0));
  const auto share = [factor](double low, double high) { return low > 0 ? low / (low + factor * high) : 0; };
  const double rest = std::max(1 - mass, 0.0) + 1e-12;
  return Chance{mass, share(afloat, rest), 1 - share(afloat_ * (1 - 1e-12) - afloat, mass)}.blurred(blur);
}

}  // namespace regret::oracle
