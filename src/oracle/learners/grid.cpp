#include "regretcheck/oracle/learners/grid.hpp"

#include <fmt/format.h>

#include <cmath>

#include "regretcheck/oracle/candidate.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::oracle {

trade::Grid tested_grid(const Start& start) {
  if (start.prices > kMaxTestedPrices) {
    throw TooLarge(fmt::format("--param K: conform tests at most {} prices, not {}", kMaxTestedPrices, start.prices));
  }
  return {static_cast<std::size_t>(start.prices)};
}

std::optional<std::size_t> grid_index(trade::Grid grid, double price) {
  const double count = std::round(price * grid.size);
  if (count < 1 || count > grid.size || std::abs(count / grid.size - price) > kPriceTolerance) return std::nullopt;
  return count - 1;
}

Subject price_subject(trade::Grid grid, std::string among) {
  return {"price", std::move(among),
          [grid](std::size_t i) { return fmt::format("posts the price {:.4g}", grid.price(i)); }};
}

void refuse_prices(const Action& action, const std::string& requirement) {
  throw Misbehaviour(fmt::format("posts p = {}, q = {}, but {}", action.seller_price, action.buyer_price, requirement));
}

std::string describe(trade::Grid grid) { return fmt::format("the grid {{1/{}, ..., 1}}, to four decimals", grid.size); }

std::unique_ptr<trade::Learner> trade_learner(const Start& start) {
  const Json fields = parameters(start);
  Assignments given;
  for (const auto& [name, value] : fields.items()) given[name] = value.dump();
  return trade::tune_learner(learner_names()[static_cast<std::size_t>(start.learner)], start.horizon, given).make();
}

Player trade_player(const Start& start) {
  const std::shared_ptr<trade::Learner> learner = trade_learner(start);
  const auto act = [learner](Random& random) {
    const trade::PostedPrices prices = learner->post(random);
    return Action{prices.seller(), prices.buyer()};
  };
  const auto observe = [learner](const Feedback& feedback) {
    if (learner->model() == trade::FeedbackModel::Full) {
      learner->receive(trade::FullFeedback{{feedback.seller, feedback.buyer}});
    } else {
      learner->receive(trade::OneBitFeedback{feedback.trade});
    }
  };
  return {act, observe};
}

GridLaw::GridLaw(trade::Grid grid, bool may_underflow) : grid_(grid), law_(grid.size, may_underflow) {
  law_.blur += grid.size * kSingleRounding;
}

void GridLaw::follow(const trade::Learner& learner, double step) {
  height_ += step;
  // Two log-weights are each rounded once, after their increments have been rounded a few times.
  law_.slack += kSingleRounding * (height_ + 8 * (step + 1));
  law_.set(trade::grid_probabilities(learner.law(), grid_));
}

}  // namespace regret::oracle
