// The law of what the learner sees after posting prices, and how far apart two instances' laws are.
#pragma once

#include <string>
#include <vector>

#include "regretcheck/trade/gft.hpp"

namespace regret::trade {

enum class Feedback {
  TwoBit,  ///< whether s <= p, and whether q <= b
  OneBit,  ///< whether there was a trade
};

/// From "two-bit" or "one-bit". Throws `InputError` on another name.
Feedback feedback_named(const std::string& name);

/// The probability of each outcome. With two bits, outcome 2i + j has i = [s <= p] and j = [q <= b]; with one bit,
/// outcome 1 is a trade.
std::vector<Value> feedback_law(const Instance& instance, const Prices& prices, Feedback feedback = Feedback::TwoBit);

/// The Kullback-Leibler divergence from one law to another, sum of P ln(P/Q), in nats. It may be infinite.
Value kl_divergence(const std::vector<Value>& from, const std::vector<Value>& to);
/// Half the sum of |P - Q|.
Value total_variation(const std::vector<Value>& first, const std::vector<Value>& second);

}  // namespace regret::trade
