// The members of Algebra that do sums and integrals.
#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/algebra/antiderivative.hpp"
#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

Expr at(const Expr& binding, const Expr& point) { return substitute(binding[2], {{binding.name(), point}}); }

}  // namespace

Poly Algebra::sum(const Expr& e) {
  constexpr long kMostTerms = 1000, kHighestDegree = 20;
  const Poly from = normal(e[0]), to = normal(e[1]);
  const Poly count = to - from + constant(1);
  const auto term = [&](const Poly& index) { return normal(at(e, to_expr(index))); };
  const Sign side = sign(count);
  if (implies(side, Sign::NonPositive)) return {};
  Poly total;
  if (const auto terms = as_constant(count); terms && *terms <= (e[2].contains(Kind::Sum) ? 32 : kMostTerms)) {
    std::size_t bits = 0;
    for (long i = 0; i < *terms; ++i) {
      const Poly next = term(from + constant(i));
      for (const auto& [monomial, coefficient] : next) bits += bit_size(coefficient);
      if (bits > 4 * kMaxExactBits) throw TooLarge(fmt::format("a sum passes the limit of {} bits", 4 * kMaxExactBits));
      add_to(total, next);
    }
    return total;
  }
  const Expr plain = e.with({simplified(from), simplified(to), expand(e[2])});
  if (!implies(side, Sign::NonNegative)) return single(plain);

  // Polynomial and geometric terms have closed forms. These may be undefined where the sum is empty.
  const auto [region, renamed] = *inside(plain, false);
  Algebra inner(region);
  const Expr t = Expr::symbol(renamed.name());
  std::vector<Expr> closed_forms;
  const Poly body = inner.normal(renamed[2]);
  for (const auto& [monomial, coefficient] : body) {
    const auto [own, rest] = separate(monomial, t.name());
    const Expr part = to_expr(Term{coefficient, monomial});
    const auto value = [&](const Expr& index) { return substitute(part, {{t.name(), index}}); };
    const auto degree = small_integer(exponent_of(own, t), kHighestDegree);
    if (degree && *degree >= 0 && own.size() == (*degree > 0 ? 1U : 0U)) {
      // Newton's forward differences: the j-th at the start, times count choose j + 1.
      std::vector<Expr> terms;
      for (long j = 0; j <= *degree; ++j) {
        for (long i = 0; i <= j; ++i) {
          const Integer weight = *exact_binomial(j, i) * ((j - i) % 2 == 0 ? 1 : -1);
          terms.push_back(weight * value(plain[0] + i) * Expr::call(Function::Binomial, {to_expr(count), j + 1}));
        }
      }
      closed_forms.push_back(add(terms));
    } else if (std::ranges::all_of(own, [](const auto& factor) { return factor.first.is(Function::Exp); })) {
      const Expr own_part = to_expr(Term{1, own});
      // The derivative does not see the jumps of floor, ceil and step.
      const auto rate = is_continuous(own_part[0], t.name()) ? derivative(own_part[0], t.name()) : std::nullopt;
      if (rate && !rate->depends_on(t.name()))
        closed_forms.push_back((value(plain[1] + 1) - value(plain[0])) / (exp(*rate) - 1));
    }
  }
  if (closed_forms.size() == body.size() && evidently_defined(add(closed_forms))) return normal(add(closed_forms));

  // The sum to n + 1 is the sum to n, and one term more.
  const auto shift = to.size() > 1 && to.begin()->first.empty() ? small_integer(to.begin()->second, 32) : std::nullopt;
  if (!shift || *shift < 0 || side != Sign::Positive) return single(plain);
  return term(to) + normal(plain.with({plain[0], to_expr(to - constant(1)), plain[2]}));
}

Poly Algebra::integral(const Expr& e) {
  const Expr from = simplify(e[0]), to = simplify(e[1]);
  if (sign(to - from) == Sign::Zero) return {};
  const Expr plain = e.with({from, to, expand(e[2])});
  const auto open_region = inside(plain, true);
  if (!open_region && facts_.mentions(e.name())) return single(plain);
  const Expr renamed = open_region ? open_region->second : plain;
  const std::string& x = renamed.name();
  Algebra open(open_region ? open_region->first : facts_);
  // With the order of the limits unknown, only a body that is defined for every x will do.
  if (!open_region && !open.evidently_defined(renamed[2])) return single(plain);
  const Poly body = open.normal(renamed[2]);

  for (const Expr& node : subterms(to_expr(body))) {
    const std::optional<Expr> turn = node.depends_on(x) ? switch_of(node) : std::nullopt;
    const std::optional<Expr> kink = turn ? linear_root(*turn, x, open) : std::nullopt;
    if (!kink || !evidently_defined(*kink)) continue;
    const Sign before = sign(*kink - from), after = sign(to - *kink);
    const bool between = open_region && is_one_sided(before | after) && before != Sign::Zero && after != Sign::Zero;
    if (between) return normal(plain.with({from, *kink, plain[2]})) + normal(plain.with({*kink, to, plain[2]}));
  }

  // The search for an antiderivative is not trusted: its answer is differentiated here.
  const std::optional<Expr> primitive = antiderivative(body, x, open);
  const std::optional<Expr> slope = primitive ? derivative(*primitive, x) : std::nullopt;
  Algebra closed(open_region ? inside(plain, false)->first : facts_);
  const bool smooth =
      slope && is_continuous(*primitive, x) && closed.evidently_defined(*primitive) && open.evidently_defined(*slope);
  if (!smooth || !open.is_zero(open.normal(*slope) - body)) return single(plain);
  return normal(substitute(*primitive, {{x, to}})) - normal(substitute(*primitive, {{x, from}}));
}

}  // namespace regret
