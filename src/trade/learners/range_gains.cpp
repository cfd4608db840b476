#include "regretcheck/trade/learners/range_gains.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace regret::trade {

PriceDifferences::PriceDifferences(Grid grid)
    : grid_(grid),
      shift_((static_cast<int>(std::bit_width(grid.size)) - 1) / 2),
      differences_(grid.size + 1),
      blocks_(block_of(grid.size) + 1) {}

void PriceDifferences::add(std::span<const Valuations> rounds) {
  const Grid grid = grid_;
  for (const Valuations& values : rounds) {
    const auto [first, end, gain] = grid.trading(values);
    differences_[first] += gain;
    differences_[end] -= gain;
    blocks_[block_of(first)].starting += gain;
    blocks_[block_of(end)].ending += gain;
  }
}

void PriceDifferences::move_to(std::vector<double>& totals) {
  double gain = 0;
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += gain += differences_[i];
  std::ranges::fill(differences_, 0);
  std::ranges::fill(blocks_, Block());
}

double PriceDifferences::rise_in_block(std::size_t index) const {
  return std::reduce(&differences_[block_of(index) << shift_], &differences_[index + 1]);
}

RangeGains::RangeGains(Grid grid)
    : grid_(grid), settled_(grid), lags_(settled_.blocks().size()), queue_(std::max<std::size_t>(64, lags_.size())) {}

double RangeGains::lag(std::size_t index) const {
  const double price = grid_.price(index);
  double missed = 0;
  for (const Valuations& values : std::span(queue_).first(queued_)) {
    const int misses = static_cast<int>(price < values.seller) | static_cast<int>(values.buyer < price);
    missed += misses * values.surplus();  // a branch here could not be predicted
  }
  return lags_[settled_.block_of(index)].before - settled_.rise_in_block(index) + missed;
}

void RangeGains::move_to(std::vector<double>& totals) {
  settled_.add(std::span(queue_).first(queued_));
  settled_.move_to(totals);
  std::ranges::fill(lags_, Lags());
  queued_ = 0;
  queued_gain_ = 0;
}

void RangeGains::settle() {
  settled_.add(queue_);
  queued_ = 0;
  queued_gain_ = 0;
  // A price has gained at most what ranges that start by the end of its block do, less those that end before it.
  double gain = 0;
  double ceiling = 0;
  for (const auto [starting, ending] : settled_.blocks()) {
    ceiling = std::max(ceiling, gain + starting);
    gain += starting - ending;
  }
  double lag = ceiling;
  for (std::size_t block = 0; block < lags_.size(); ++block) {
    const auto [starting, ending] = settled_.blocks()[block];
    lags_[block] = {lag, lag + ending};
    lag -= starting - ending;
  }
}

}  // namespace regret::trade
