#include "regretcheck/prover/kernel/known.hpp"

#include <algorithm>
#include <unordered_map>

#include "regretcheck/expr/functions.hpp"

namespace regret {
namespace {

struct Limit {
  int infinite = 0;  ///< the sign of an infinite limit
  Expr value;
};

// For a node with an operand that grows without bound.
std::optional<Limit> unbounded_limit(const Expr& e, const std::vector<Limit>& of, Algebra& algebra) {
  const auto sign = [&](const Limit& limit) {
    return limit.infinite != 0 ? sign_of(limit.infinite) : algebra.sign(limit.value);
  };
  const auto infinite = [](Sign side) {
    return side == Sign::Positive || side == Sign::Negative ? std::optional(Limit{side == Sign::Positive ? 1 : -1})
                                                            : std::nullopt;
  };
  const bool up = of[0].infinite > 0;
  Sign total = e.is(Kind::Add) ? Sign::Zero : Sign::Positive;
  switch (e.kind()) {
    case Kind::Neg:
      return Limit{-of[0].infinite};
    case Kind::Add:
      for (const Limit& term : of) total = total + sign_of(term.infinite);
      return infinite(total);
    case Kind::Mul:
      for (const Limit& factor : of) total = total * sign(factor);
      return infinite(total);
    case Kind::Div:
      if (of[1].infinite == 0) return infinite(sign(of[0]) * sign(of[1]));
      return of[0].infinite == 0 ? std::optional(Limit{}) : std::nullopt;
    case Kind::Pow:
      if (e[1].number() < 0) return Limit{};
      return up && e[1].number() > 0 ? std::optional(Limit{1}) : std::nullopt;
    default:
      if (e.is(Function::Phi)) return Limit{0, up ? 1 : 0};
      if (e.is(Function::Exp)) return Limit{up ? 1 : 0};
      return up && (e.is(Function::Ln) || e.is(Function::Sqrt)) ? std::optional(Limit{1}) : std::nullopt;
  }
}

}  // namespace

Expr inverse_squares(const Expr& n) { return Expr::binding(Kind::Sum, "t", 1, n, 1 / pow(Expr::symbol("t"), 2)); }

std::vector<Fact> known_facts(const Expr& term, Algebra& algebra) {
  if (term.is(Kind::Sum) && term == inverse_squares(term[1])) return {{pow(Expr::pi(), 2) / 6 - term, Sign::Positive}};
  if (term.is(Function::Floor)) return {{term[0] - term, Sign::NonNegative}, {term + 1 - term[0], Sign::Positive}};
  if (term.is(Function::Ceil)) return {{term - term[0], Sign::NonNegative}, {term[0] + 1 - term, Sign::Positive}};
  if (!term.is(Function::Factorial) || algebra.sign(term[0]) != Sign::Positive) return {};
  const Expr& n = term[0];
  const Expr rest = ln(term) - n * ln(n) + n - ln(2 * Expr::pi() * n) / 2;
  return {{rest - 1 / (12 * n + 1), Sign::Positive}, {1 / (12 * n) - rest, Sign::Positive}};
}

std::optional<Expr> limit_at_infinity(const Expr& e, const std::string& x, Algebra& algebra) {
  if (!is_continuous(e, x)) return std::nullopt;
  std::unordered_map<Expr, Limit> known;
  for (const Expr& node : subterms(e)) {
    if (!node.depends_on(x) || node.is(Kind::Symbol)) {
      known[node] = {node.depends_on(x) ? 1 : 0, node};
      continue;
    }
    std::vector<Limit> operands;
    std::vector<Expr> values;
    for (const Expr& arg : node.args()) {
      operands.push_back(known.at(arg));
      values.push_back(operands.back().value);
    }
    std::optional<Limit> limit;
    if (std::ranges::any_of(operands, [](const Limit& operand) { return operand.infinite != 0; })) {
      limit = unbounded_limit(node, operands, algebra);
    } else if (const Expr value = node.with(values); algebra.evidently(domain_of(value))) {
      limit = Limit{0, value};
    }
    if (!limit) return std::nullopt;
    known[node] = *limit;
  }
  return known.at(e).infinite == 0 ? std::optional(known.at(e).value) : std::nullopt;
}

}  // namespace regret
