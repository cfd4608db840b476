// Expected gain from trade, exactly.
#pragma once

#include <string>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::trade {

/// The seller's price p and the buyer's price q, as closed expressions. 0 <= p <= q <= 1 holds by construction.
class Prices {
 public:
  /// Throws `InputError` otherwise.
  Prices(const Expr& seller, const Expr& buyer);
  static Prices single(const Expr& price) { return {price, price}; }

  const Expr& seller() const { return seller_; }
  const Expr& buyer() const { return buyer_; }

 private:
  Expr seller_, buyer_;
};

/// What a trade, s <= p <= q <= b, is worth.
enum class Objective {
  Surplus,  ///< (b - q) + (p - s), the paper's GFT
  Welfare,  ///< b - s
  Profit,   ///< q - p
  Volume,   ///< 1
};

/// From "surplus", "welfare", "profit" or "volume". Throws `InputError` on another name.
Objective objective_named(const std::string& name);
/// The worth of a trade at prices p and q, in s and b.
Expr payoff(Objective objective, const Expr& p, const Expr& q);

/// E[GFT(p, q)]: the integral of the payoff over the trading quadrant s <= p, q <= b. Ties trade.
Value expected_gft(const Instance& instance, const Prices& prices, Objective objective = Objective::Surplus);

}  // namespace regret::trade
