#include "regretcheck/algebra/simplify.hpp"

#include "regretcheck/algebra/algebra.hpp"

namespace regret {

Expr simplify(const Expr& e, const Facts& facts) { return Algebra(facts).simplify(e); }

std::optional<std::vector<Expr>> coefficients(const Expr& e, const std::string& x, const Facts& facts) {
  constexpr long kHighestDegree = 10'000;
  Algebra algebra(facts);
  const Expr variable = Expr::symbol(x);
  std::vector<Poly> parts(1);
  for (const auto& [monomial, coefficient] : algebra.normal(algebra.simplify(e))) {
    auto [own, rest] = separate(monomial, x);
    const auto degree = small_integer(exponent_of(own, variable), kHighestDegree);
    if (!degree || *degree < 0 || own.size() != (*degree > 0 ? 1U : 0U)) return std::nullopt;
    parts.resize(std::max<std::size_t>(parts.size(), *degree + 1));
    parts[*degree].emplace(std::move(rest), coefficient);
  }
  std::vector<Expr> result;
  result.reserve(parts.size());
  for (const Poly& part : parts) result.push_back(algebra.simplified(part));
  return result;
}

}  // namespace regret
