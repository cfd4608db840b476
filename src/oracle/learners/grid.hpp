// What Price-Hedge and Blind-Exp3 share: exponential weights on the prices 1/K, ..., 1.
#pragma once

#include "regretcheck/oracle/learners/rules.hpp"
#include "regretcheck/trade/game/learner.hpp"

namespace regret::oracle {

/// A price may be printed this far from its value, which allows for four decimals of a single-precision number.
inline constexpr double kPriceTolerance = 6e-5;
/// Of `conform`: a finer grid would be lost in that tolerance.
inline constexpr std::int64_t kMaxTestedPrices = 2048;

/// Throws `TooLarge` past `kMaxTestedPrices`.
trade::Grid tested_grid(const Start& start);
/// The grid price that was printed as `price`, if any.
std::optional<std::size_t> grid_index(trade::Grid grid, double price);
/// "posts the price 0.4", among these rounds.
Subject price_subject(trade::Grid grid, std::string among);
/// Throws `Misbehaviour`: "posts p = ..., q = ..., but " and the requirement.
[[noreturn]] void refuse_prices(const Action& action, const std::string& requirement);
/// "the grid {1/5, ..., 1}"
std::string describe(trade::Grid grid);

/// A learner of the library, by the name and parameters of a start.
std::unique_ptr<trade::Learner> trade_learner(const Start& start);
Player trade_player(const Start& start);

/// The law of a learner's grid price. Its slack bounds what single precision loses in adding up the log-weights.
class GridLaw {
 public:
  GridLaw(trade::Grid grid, bool may_underflow);

  const Law& law() const { return law_; }
  Law& law() { return law_; }
  /// After an update that raised no log-weight by more than `step`.
  void follow(const trade::Learner& learner, double step);

 private:
  trade::Grid grid_;
  Law law_;
  double height_ = 0;  ///< no log-weight is larger
};

}  // namespace regret::oracle
