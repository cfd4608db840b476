#include "regretcheck/expr/kinks.hpp"

#include <algorithm>

#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/expr/evaluate.hpp"

namespace regret {
namespace {

// A node that is `negative` where `test` < 0 and `positive` where `test` > 0.
struct Switch {
  Expr test, negative, positive;
};

std::optional<Switch> switch_of(const Expr& node) {
  if (node.is(Function::Abs)) return Switch{node[0], -node[0], node[0]};
  if (node.is(Function::Step)) return Switch{node[0], 0, 1};
  if (node.is(Function::Min)) return Switch{node[0] - node[1], node[0], node[1]};
  if (node.is(Function::Max)) return Switch{node[0] - node[1], node[1], node[0]};
  return std::nullopt;
}

bool has_jump_in(const Expr& e, const std::string& x) {
  return std::ranges::any_of(subterms(e), [&](const Expr& node) {
    return node.depends_on(x) && (node.is(Function::Step) || node.is(Function::Floor) || node.is(Function::Ceil));
  });
}

}  // namespace

bool may_jump(const Expr& node, const std::string& x, const std::function<bool(const Expr&)>& never_zero_to_zero) {
  if (node.is(Kind::Pow)) return node[1].depends_on(x) && !never_zero_to_zero(node);
  if (!node.is(Kind::Sum) && !node.is(Kind::Integral))
    return node.is(Function::Step) || node.is(Function::Floor) || node.is(Function::Ceil);
  // The caller knows nothing of the bound variable.
  const auto cleared = [&](const Expr& power) { return !power.depends_on(node.name()) && never_zero_to_zero(power); };
  return std::ranges::any_of(subterms(node[2]), [&](const Expr& inner) { return may_jump(inner, x, cleared); });
}

std::optional<Kink> linear_kink(const Expr& e, const std::string& x) {
  for (const Expr& node : subterms(e)) {
    const std::optional<Switch> branches = switch_of(node);
    if (!branches || !branches->test.depends_on(x) || has_jump_in(branches->test, x)) continue;
    const std::optional<Expr> slope = derivative(branches->test, x);
    const int sign = slope && slope->is_closed() ? enclose(*slope, 64).sign().value_or(0) : 0;
    if (sign == 0) continue;
    Kink kink{-substitute(branches->test, {{x, 0}}) / *slope, replace(e, node, branches->negative),
              replace(e, node, branches->positive)};
    if (sign < 0) std::swap(kink.below, kink.above);
    return kink;
  }
  return std::nullopt;
}

Expr cut_at_kinks(const Expr& integral, int most) {
  if (integral[0] == integral[1] || integral[2].is_zero()) return 0;
  const std::optional<Kink> kink = most > 0 ? linear_kink(integral[2], integral.name()) : std::nullopt;
  if (!kink) return integral;
  return cut_at_kinks(integral.with({min(integral[0], kink->at), min(integral[1], kink->at), kink->below}), most - 1) +
         cut_at_kinks(integral.with({max(integral[0], kink->at), max(integral[1], kink->at), kink->above}), most - 1);
}

}  // namespace regret
