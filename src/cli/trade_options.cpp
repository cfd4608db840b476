#include "regretcheck/cli/trade_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::cli {
namespace {

const bool kTrade =
    add_command({"trade", "Exact quantities of bilateral trade, for any distribution of valuations", "trade gft base"});

}  // namespace

Option instance_option(const std::string& name) {
  return {name, "", fmt::format("A file, or one of {}", fmt::join(trade::builtin_instances(), ", ")),
          Option::Takes::One, true};
}

Option setting_option() {
  return {"--set", "NAME=EXPR", "Replace an entry of the instance's [let]", Option::Takes::Repeated};
}
Option price_option(bool required) { return {"--price", "P", "The seller's price p", Option::Takes::One, required}; }
Option buyer_price_option() { return {"--buyer-price", "Q", "The buyer's price q, at least p (default: p)"}; }

trade::Instance instance_from(const Arguments& arguments) {
  return trade::load_instance(arguments.text("INSTANCE"), arguments.assignments("--set"));
}

trade::Prices prices_from(const Arguments& arguments) {
  if (!arguments.has("--price")) throw InputError("--buyer-price needs --price");
  const auto checked = [](const std::string& option, const Expr& p, const Expr& q) {
    try {
      return trade::Prices(p, q);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", option, error.what()));
    }
  };
  const Expr p = parse_expr(arguments.source("--price"));
  trade::Prices single = checked("--price", p, p);
  if (!arguments.has("--buyer-price")) return single;
  return checked("--buyer-price", p, parse_expr(arguments.source("--buyer-price")));
}

}  // namespace regret::cli
