// The options that the `trade` commands share.
#pragma once

#include "regretcheck/cli/command.hpp"
#include "regretcheck/trade/gft.hpp"

namespace regret::cli {

Option instance_option(const std::string& name = "INSTANCE");
Option setting_option();
Option price_option(bool required);
Option buyer_price_option();

trade::Instance instance_from(const Arguments& arguments);
trade::Prices prices_from(const Arguments& arguments);

}  // namespace regret::cli
