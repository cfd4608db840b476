#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/trade_options.hpp"
#include "regretcheck/trade/results.hpp"

namespace regret::cli {
namespace {

Status run_trade_kl(const Arguments& arguments) {
  const long digits = arguments.digits();
  const trade::Prices prices = prices_from(arguments);
  const trade::Feedback feedback = trade::feedback_named(arguments.text("--feedback", "two-bit"));
  const auto pair =
      trade::load_instances({arguments.text("FROM"), arguments.text("TO")}, arguments.assignments("--set"));
  if (arguments.json()) {
    print_json(trade::divergence_json(pair[0], pair[1], prices, feedback, digits));
    return Status::Done;
  }
  const auto from = trade::feedback_law(pair[0], prices, feedback), to = trade::feedback_law(pair[1], prices, feedback);
  print_table({{"KL divergence", describe(trade::kl_divergence(from, to), digits)},
               {"total variation", describe(trade::total_variation(from, to), digits)}});
  return Status::Done;
}

const bool kTradeKl = add_command({
    "trade kl",
    "The KL divergence and total variation from one instance's feedback law to another's",
    "trade kl base perturbed --price 2/5 --buyer-price 3/4",
    {instance_option("FROM"),
     instance_option("TO"),
     price_option(true),
     buyer_price_option(),
     {"--feedback", "NAME", "two-bit (default) or one-bit"},
     setting_option()},
    run_trade_kl,
});

}  // namespace
}  // namespace regret::cli
