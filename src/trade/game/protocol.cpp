#include "regretcheck/trade/game/protocol.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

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

Json to_json(const Observation& observation) {
  if (const auto* full = std::get_if<FullFeedback>(&observation)) {
    return {{"s", full->values.seller}, {"b", full->values.buyer}};
  }
  if (const auto* bits = std::get_if<TwoBitFeedback>(&observation)) {
    return {{"seller_accepts", bits->seller_accepts}, {"buyer_accepts", bits->buyer_accepts}};
  }
  if (const auto* bit = std::get_if<OneBitFeedback>(&observation)) return {{"trade", bit->trade}};
  return {{"gain", std::get<BanditFeedback>(observation).gain}};
}

}  // namespace regret::trade
