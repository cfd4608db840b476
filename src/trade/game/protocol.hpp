// One round of repeated bilateral trade: what is posted, what is gained, and what each model of feedback reveals.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <variant>

namespace regret::trade {

struct Valuations {
  double seller = 0;
  double buyer = 0;

  /// What a single price gains if it trades: max(0, b - s), without a branch.
  double surplus() const { return (buyer - seller + std::abs(buyer - seller)) / 2; }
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
  std::size_t count_below(double x) const { return count(x, std::less()); }
  std::size_t count_up_to(double x) const { return count(x, std::less_equal()); }
  Trading trading(const Valuations& values) const {
    return {count_below(values.seller), count_up_to(values.buyer), values.surplus()};
  }

 private:
  /// xK in fixed point decides, unless it is so near an integer that rounding might have.
  template <class Before>
  std::size_t count(double x, Before before) const {
    constexpr int kBits = 16;
    const long scaled = static_cast<long>(x * (static_cast<long>(size) << kBits)) + 1;
    const std::size_t whole = scaled >> kBits;
    if (static_cast<std::uint16_t>(scaled) > 1) [[likely]]
      return whole;
    return whole == 0 || before(price(whole - 1), x) ? whole : whole - 1;
  }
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
  PostedPrices(Grid grid, std::size_t index) : grid_(grid), index_(index) {
    if (index >= grid.size) refuse(grid.price(index), grid.price(index));
  }

  // Most rounds need only the index, so a grid price is worked out on demand.
  double seller() const { return grid_.size > 0 ? grid_.price(index_) : seller_; }
  double buyer() const { return grid_.size > 0 ? grid_.price(index_) : buyer_; }
  /// The grid that it was made from, or one of size 0, and its place there.
  Grid grid() const { return grid_; }
  std::size_t index() const { return index_; }

 private:
  [[noreturn]] static void refuse(double seller, double buyer);

  double seller_ = 0;
  double buyer_ = 0;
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

}  // namespace regret::trade
