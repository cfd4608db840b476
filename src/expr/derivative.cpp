#include "regretcheck/expr/derivative.hpp"

#include <unordered_map>

#include "regretcheck/expr/functions.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {
namespace {

// The derivative of one node, from those of its operands.
std::optional<Expr> chain_rule(const Expr& e, const std::vector<Expr>& d) {
  switch (e.kind()) {
    case Kind::Symbol:
      return 1;
    case Kind::Add:
      return add(d);
    case Kind::Neg:
      return -d[0];
    case Kind::Mul: {
      std::vector<Expr> terms;
      for (std::size_t i = 0; i < d.size(); ++i) {
        if (d[i].is_zero()) continue;
        checkpoint();
        std::vector<Expr> factors = e.args();
        factors[i] = d[i];
        terms.push_back(multiply(factors));
      }
      return add(terms);
    }
    case Kind::Div:
      return d[0] / e[1] - e[0] * d[1] / pow(e[1], 2);
    case Kind::Pow:
      if (e[1].is(Kind::Number)) return e[1] * pow(e[0], e[1] - 1) * d[0];
      return e * (d[1] * ln(e[0]) + e[1] * d[0] / e[0]);
    case Kind::Call: {
      const auto& slope = primitive(e.function()).slope;
      if (slope == nullptr) return std::nullopt;
      return e.is(Function::Ln) ? d[0] / e[0] : slope(e[0]) * d[0];
    }
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Expr> derivative(const Expr& e, const std::string& x) {
  const Expr plain = expand(e);
  std::unordered_map<Expr, Expr> known;  // a missing entry reads as 0
  for (const Expr& node : subterms(plain)) {
    if (!node.depends_on(x)) continue;
    std::vector<Expr> operands;
    for (const Expr& arg : node.args()) operands.push_back(known[arg]);
    const std::optional<Expr> result = chain_rule(node, operands);
    if (!result) return std::nullopt;
    known[node] = *result;
  }
  return known[plain];
}

}  // namespace regret
