// The JSON documents of the `trade` commands.
#pragma once

#include "regretcheck/trade/curve.hpp"
#include "regretcheck/trade/feedback.hpp"

namespace regret::trade {

/// {"pieces": [{"from", "to", "formula", "includes_from", "includes_to"}], "max", "argmax": [{"from", "to", "exact"}],
/// "ties_proved"}. Ends are expressions, or decimals where "exact" is false.
Json curve_json(const std::vector<Arc>& curve, const Maximum& top, long digits = kDefaultDigits);
/// {"00", "01", "10", "11"}
Json feedback_json(const Instance& instance, const Prices& prices, long digits = kDefaultDigits);
/// {"kl", "tv"}
Json divergence_json(const Instance& from, const Instance& to, const Prices& prices, Feedback feedback,
                     long digits = kDefaultDigits);
/// {"mass", "smoothness"}
Json info_json(const Instance& instance, long digits = kDefaultDigits);

}  // namespace regret::trade
