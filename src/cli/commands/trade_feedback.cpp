#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/trade_options.hpp"
#include "regretcheck/trade/results.hpp"

namespace regret::cli {
namespace {

Status run_trade_feedback(const Arguments& arguments) {
  const long digits = arguments.digits();
  const trade::Prices prices = prices_from(arguments);
  const trade::Instance instance = instance_from(arguments);
  if (arguments.json()) {
    print_json(trade::feedback_json(instance, prices, digits));
    return Status::Done;
  }
  const std::vector<Value> law = trade::feedback_law(instance, prices);
  print_table({{"00", "s > p,  b < q", describe(law[0], digits)},
               {"01", "s > p,  b >= q", describe(law[1], digits)},
               {"10", "s <= p, b < q", describe(law[2], digits)},
               {"11", "s <= p, b >= q", describe(law[3], digits)}});
  return Status::Done;
}

const bool kTradeFeedback = add_command({
    "trade feedback",
    "The law of the two bits of feedback at given prices",
    "trade feedback base --price 2/5 --buyer-price 3/4",
    {instance_option(), price_option(true), buyer_price_option(), setting_option()},
    run_trade_feedback,
});

}  // namespace
}  // namespace regret::cli
