#include "regretcheck/trade/gft.hpp"

#include <fmt/format.h>

#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/analysis/integrate.hpp"

namespace regret::trade {

Prices::Prices(const Expr& seller, const Expr& buyer) : seller_(Value(seller).expr()), buyer_(Value(buyer).expr()) {
  for (const Expr& price : {seller_, buyer_}) {
    if (compare(price, 0) < 0 || compare(price, 1) > 0)
      throw InputError(fmt::format("a price must lie in [0, 1], but is {}", excerpt(price)));
  }
  if (compare(seller_, buyer_) > 0) {
    throw InputError(fmt::format("the seller's price p may not exceed the buyer's price q, but p = {} and q = {}",
                                 excerpt(seller_), excerpt(buyer_)));
  }
}

Objective objective_named(const std::string& name) {
  if (name == "surplus") return Objective::Surplus;
  if (name == "welfare") return Objective::Welfare;
  if (name == "profit") return Objective::Profit;
  if (name == "volume") return Objective::Volume;
  throw InputError(fmt::format("the objective must be surplus, welfare, profit or volume, but is '{}'", name));
}

Expr payoff(Objective objective, const Expr& p, const Expr& q) {
  const Expr s = Expr::symbol(kSeller), b = Expr::symbol(kBuyer);
  if (objective == Objective::Volume) return 1;
  if (objective == Objective::Profit) return p == q ? 0 : q - p;
  return objective == Objective::Welfare || p == q ? b - s : (b - q) + (p - s);
}

Value expected_gft(const Instance& instance, const Prices& prices, Objective objective) {
  const Expr &p = prices.seller(), &q = prices.buyer();
  return Value(quadrant_integral(instance.pieces, payoff(objective, p, q), {p, q}));
}

}  // namespace regret::trade
