#include "regretcheck/trade/feedback.hpp"

#include <fmt/format.h>

#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/analysis/integrate.hpp"
#include "regretcheck/trade/analysis/real.hpp"

namespace regret::trade {
namespace {

void require_same_outcomes(const std::vector<Value>& first, const std::vector<Value>& second) {
  if (first.size() == second.size()) return;
  throw InputError(
      fmt::format("two laws must have the same outcomes, but have {} and {}", first.size(), second.size()));
}

}  // namespace

Feedback feedback_named(const std::string& name) {
  if (name == "two-bit") return Feedback::TwoBit;
  if (name == "one-bit") return Feedback::OneBit;
  throw InputError(fmt::format("the feedback must be two-bit or one-bit, but is '{}'", name));
}

std::vector<Value> feedback_law(const Instance& instance, const Prices& prices, Feedback feedback) {
  // Each outcome is integrated, rather than found by subtraction, so that an impossible one is exactly 0.
  const auto chance = [&](bool seller_accepts, bool buyer_accepts) {
    return quadrant_integral(instance.pieces, 1, {prices.seller(), prices.buyer(), seller_accepts, buyer_accepts});
  };
  const Expr neither = chance(false, false), buyer = chance(false, true), seller = chance(true, false);
  const Value trade(chance(true, true));
  if (feedback == Feedback::OneBit) return {Value(neither + buyer + seller), trade};
  return {Value(neither), Value(buyer), Value(seller), trade};
}

Value kl_divergence(const std::vector<Value>& from, const std::vector<Value>& to) {
  require_same_outcomes(from, to);
  std::vector<Expr> terms;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Expr &p = from[i].expr(), &q = to[i].expr();
    if (p == q || order(p, 0) == 0) continue;
    if (order(q, 0) == 0) return Value::infinity();
    terms.push_back(p * ln(p / q));
  }
  return Value(add(terms));
}

Value total_variation(const std::vector<Value>& first, const std::vector<Value>& second) {
  require_same_outcomes(first, second);
  std::vector<Expr> terms;
  terms.reserve(first.size());
  for (std::size_t i = 0; i < first.size(); ++i) terms.push_back(abs(first[i].expr() - second[i].expr()));
  return Value(add(terms) / 2);
}

}  // namespace regret::trade
