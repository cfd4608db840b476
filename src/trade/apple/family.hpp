// The instances P^0, ..., P^K of Theorem 3, and the map iota from prices to the actions of multi-apple tasting.
#pragma once

#include "regretcheck/sim/quantities.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

struct HardFamily {
  long spikes = 2;  ///< the paper's K
  Expr eps;         ///< 1/(12 K) in the paper, and at most that

  /// v_k, for k from 1 to K.
  Rational centre(long k) const { return Rational(1, 3) + Rational(2 * k - 1, 12 * spikes); }
  /// f for k = 0, and otherwise f perturbed at v_k.
  Instance instance(long k) const;

  /// Actions 1 to K explore: the columns of Q6. Action K + k exploits v_k, and action 2K has all other prices as well.
  /// `Number` is `Rational` or `double`.
  template <class Number>
  long iota(const Number& p, const Number& q) const {
    if (3 * p < 1 || 2 * p > 1 || 6 * q > 5) return 2 * spikes;
    const long column = std::min(spikes, static_cast<long>((6 * p - 2) * spikes) + 1);
    return 3 * q < 2 ? spikes + column : column;
  }
};

/// `spikes`, `eps` and `k`, tuned to T as in the paper.
std::vector<Declared> family_settings(const Simulation& request);

/// A family, and the member of it that is played.
struct FamilyMember {
  HardFamily family;
  long k = 0;
};
FamilyMember read_family(const Quantities& values);
Json to_json(const FamilyMember& member);

}  // namespace regret::trade
