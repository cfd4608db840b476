#include "regretcheck/trade/game/protocol.hpp"

#include <fmt/format.h>

#include "regretcheck/support/error.hpp"

namespace regret::trade {

void PostedPrices::refuse(double seller, double buyer) {
  throw InputError(fmt::format("posted prices must have 0 <= p <= q <= 1, but p = {} and q = {}", seller, buyer));
}

Observation reveal(FeedbackModel model, const PostedPrices& prices, const Valuations& values) {
  switch (model) {
    case FeedbackModel::Full:
      return FullFeedback::of(prices, values);
    case FeedbackModel::TwoBit:
      return TwoBitFeedback::of(prices, values);
    case FeedbackModel::OneBit:
      return OneBitFeedback::of(prices, values);
    default:
      return BanditFeedback::of(prices, values);
  }
}

}  // namespace regret::trade
