// One round of repeated bilateral trade: what is posted, what is gained, and what each model of feedback reveals.
#pragma once

#include <cmath>
#include <cstddef>
#include <variant>

#include "regretcheck/support/json.hpp"

namespace regret::trade {

struct Valuations {
  double seller = 0;
  double buyer = 0;
};

/// Each single price from `first` to before `end` gains `gain`, and the others nothing.
struct Trading {
  std::size_t first, end;
  double gain;
};

/// The prices 1/K, 2/K, ..., 1, numbered from 0.
struct Grid {
  std::size_t size = 0;

  double price(std::size_t index) const { return (static_cast<long>(index) + 1.0) / static_cast<long>(size); }

  /// How many prices are less than x, and how many are at most x, for x in [0, 1]. A tie with `price` is a tie here.
  std::size_t count_below(double x) const {
    const long near = nearest(x);
    return near - static_cast<long>(near > 0) * static_cast<long>(price(near - 1) >= x);
  }
  std::size_t count_up_to(double x) const {
    const long near = nearest(x);
    return near - static_cast<long>(price(near - 1) > x);
  }
  Trading trading(const Valuations& values) const {
    const double surplus = values.buyer - values.seller;
    return {count_below(values.seller), count_up_to(values.buyer), (surplus + std::abs(surplus)) / 2};  // no branch
  }

 private:
  long nearest(double x) const { return (static_cast<long>(2 * x * static_cast<long>(size)) + 1) >> 1; }
};

/// The seller's price p and the buyer's price q. Budget balance, 0 <= p <= q <= 1, holds by construction.
class PostedPrices {
 public:
  /// Throws `InputError` for any other pair.
  PostedPrices(double seller, double buyer) : seller_(seller), buyer_(buyer) {
    if (!(0 <= seller && seller <= buyer && buyer <= 1)) refuse(seller, buyer);
  }
  explicit PostedPrices(double both) : PostedPrices(both, both) {}
  /// One price of a grid, to both.
  PostedPrices(Grid grid, std::size_t index) : seller_(grid.price(index)), buyer_(seller_), grid_(grid), index_(index) {
    if (index >= grid.size) refuse(seller_, buyer_);
  }

  double seller() const { return seller_; }
  double buyer() const { return buyer_; }
  /// The grid that it was made from, or one of size 0, and its place there.
  Grid grid() const { return grid_; }
  std::size_t index() const { return index_; }

 private:
  [[noreturn]] static void refuse(double seller, double buyer);

  double seller_;
  double buyer_;
  Grid grid_;
  std::size_t index_ = 0;
};

/// Ties trade.
inline bool trades(const PostedPrices& prices, const Valuations& values) {
  return values.seller <= prices.seller() && prices.buyer() <= values.buyer;
}

/// (b - q) + (p - s) on a trade, and otherwise 0.
inline double gain_from_trade(const PostedPrices& prices, const Valuations& values) {
  return trades(prices, values) ? (values.buyer - prices.buyer()) + (prices.seller() - values.seller) : 0;
}

struct FullFeedback {
  Valuations values;

  static FullFeedback of(const PostedPrices&, const Valuations& values) { return {values}; }
};

struct TwoBitFeedback {
  bool seller_accepts = false;
  bool buyer_accepts = false;

  static TwoBitFeedback of(const PostedPrices& prices, const Valuations& values) {
    return {values.seller <= prices.seller(), prices.buyer() <= values.buyer};
  }
};

struct OneBitFeedback {
  bool trade = false;

  static OneBitFeedback of(const PostedPrices& prices, const Valuations& values) { return {trades(prices, values)}; }
};

struct BanditFeedback {
  double gain = 0;

  static BanditFeedback of(const PostedPrices& prices, const Valuations& values) {
    return {gain_from_trade(prices, values)};
  }
};

/// In the order of `Observation`'s alternatives.
enum class FeedbackModel { Full, TwoBit, OneBit, Bandit };
using Observation = std::variant<FullFeedback, TwoBitFeedback, OneBitFeedback, BanditFeedback>;

Observation reveal(FeedbackModel model, const PostedPrices& prices, const Valuations& values);

/// {"s", "b"}, {"seller_accepts", "buyer_accepts"}, {"trade"} or {"gain"}.
Json to_json(const Observation& observation);

}  // namespace regret::trade
