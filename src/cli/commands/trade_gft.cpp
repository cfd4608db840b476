#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/cli/output.hpp"
#include "regretcheck/cli/output_files.hpp"
#include "regretcheck/cli/trade_options.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/report/curves.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/trade/results.hpp"

namespace regret::cli {
namespace {

std::string price_text(const trade::Real& price, long digits) {
  const std::optional<Expr> exact = price.exact();
  if (!exact) return price.decimal(digits);
  return exact->is(Kind::Number) ? to_string(*exact) : describe(Value(*exact), digits);
}

void print_curve(const std::vector<trade::Arc>& curve, const trade::Maximum& top, long digits) {
  std::vector<std::vector<Cell>> rows;
  for (const trade::Arc& arc : curve) {
    const std::string prices = arc.from == arc.to
                                   ? "p = " + to_string(arc.from)
                                   : fmt::format("p in {}{}, {}{}", arc.includes_from ? '[' : '(', to_string(arc.from),
                                                 to_string(arc.to), arc.includes_to ? ']' : ')');
    rows.push_back({prices, to_string(arc.formula)});
  }
  print_table(rows);
  rows = {{{"maximum", Colour::Bold},
           top.value.expr() ? describe(Value(*top.value.expr()), digits) : top.value.decimal(digits)}};
  for (const trade::Maximiser& at : top.at) {
    const std::string from = price_text(at.from, digits), to = price_text(at.to, digits);
    rows.push_back({"at", from == to ? "p = " + from : fmt::format("every p in [{}, {}]", from, to)});
  }
  fmt::print("\n");
  print_table(rows);
  if (!top.ties_proved) fmt::print("The values at these prices could be neither told apart nor proved equal.\n");
}

Status run_trade_gft(const Arguments& arguments) {
  const long digits = arguments.digits();
  const std::string objective_name = arguments.text("--objective", "surplus");
  const trade::Objective objective = trade::objective_named(objective_name);
  if (arguments.has("--price") || arguments.has("--buyer-price")) {
    if (arguments.has("--plot")) throw InputError("--plot draws the curve over all prices, so it takes no --price");
    const trade::Prices prices = prices_from(arguments);
    const Value value = trade::expected_gft(instance_from(arguments), prices, objective);
    if (arguments.json()) {
      print_json({{"value", to_json(value, digits)}});
    } else {
      fmt::print("{}\n", describe(value, digits));
    }
    return Status::Done;
  }
  check_outputs(arguments, {"--plot"}, arguments.all("INSTANCE"));
  const trade::Instance instance = instance_from(arguments);
  const std::vector<trade::Arc> curve = trade::gft_curve(instance, objective);
  const trade::Maximum top = trade::maximum(curve);
  if (arguments.has("--plot")) {
    write_file(arguments.text("--plot"), to_svg(report::curve_plot(instance.name, objective_name, curve, top)));
  }
  if (arguments.json()) {
    print_json(trade::curve_json(curve, top, digits));
  } else {
    print_curve(curve, top, digits);
  }
  return Status::Done;
}

const bool kTradeGft = add_command({
    "trade gft",
    "Expected gain from trade at given prices, or as a function of one price with its maximum",
    "trade gft perturbed --price 2/5 --set eps=1/100",
    {instance_option(),
     price_option(false),
     buyer_price_option(),
     {"--objective", "NAME", "What a trade is worth: surplus (default), welfare, profit or volume"},
     {"--plot", "FILE.svg", "Also draw the curve"},
     setting_option()},
    run_trade_gft,
});

}  // namespace
}  // namespace regret::cli
