#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/trade_options.hpp"
#include "regretcheck/trade/results.hpp"
#include "regretcheck/trade/smoothness.hpp"

namespace regret::cli {
namespace {

Status run_trade_info(const Arguments& arguments) {
  const long digits = arguments.digits();
  const trade::Instance instance = instance_from(arguments);
  if (arguments.json()) {
    print_json(trade::info_json(instance, digits));
    return Status::Done;
  }
  const trade::Real sigma = trade::smoothness(instance);
  print_table({{"mass", describe(trade::total_mass(instance), digits)},
               {"smoothness", sigma.expr() ? describe(Value(*sigma.expr()), digits) : sigma.decimal(digits)}});
  return Status::Done;
}

const bool kTradeInfo = add_command({
    "trade info",
    "Check an instance, and give its mass and the largest sigma for which it is smooth",
    "trade info base",
    {instance_option(), setting_option()},
    run_trade_info,
});

}  // namespace
}  // namespace regret::cli
