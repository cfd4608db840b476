#include <algorithm>
#include <cmath>

#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/prover/search/tactics/tactics.hpp"

namespace regret::tactic {
namespace {

std::vector<Expr> terms_of(const Poly& p) {
  std::vector<Expr> terms;
  for (const auto& [monomial, coefficient] : p) terms.push_back(to_expr(Term{coefficient, monomial}));
  return terms;
}

// The largest a/b over the samples.
double largest_ratio(Region& region, const Expr& a, const Expr& b) {
  const std::vector<Ball>&above = region.values(a), &below = region.values(b);
  double largest = 0;
  for (std::size_t i = 0; i < above.size(); ++i) {
    if (below[i].sign() == 0 && above[i].sign().value_or(0) != 0) return HUGE_VAL;
    if (const Ball ratio = above[i] / below[i]; ratio.is_finite() && ratio.sign())
      largest = std::max(largest, std::abs(ratio.to_double()));
  }
  return largest;
}

// Proposes f = the parts + what is left, with the strictness in what is left.
void set_aside(Situation& s, const std::vector<Expr>& parts, double cost) {
  const Expr rest = s.algebra.simplify(s.f - add(parts));
  rule::Combine step{rest, {{rest, s.wanted()}}};
  if (rest.is_zero()) step.parts.clear();
  std::vector<Expr> terms = parts;
  for (const Expr& part : parts) step.parts.push_back({part, step.parts.empty() ? s.wanted() : Sign::NonNegative});
  if (!rest.is_zero()) terms.push_back(rest);
  step.form = terms.size() == 1 ? terms[0] : Expr::node(Kind::Add, terms);
  s.propose(cost, step);
  if (s.wanted() != Sign::Positive || rest.is_zero()) return;
  step.parts[0].sign = Sign::NonNegative;
  step.parts[1].sign = Sign::Positive;
  s.propose(cost + 0.3, step);
}

}  // namespace

void dominance(Situation& s) {
  constexpr std::size_t kMostTerms = 24;
  if (s.terms.size() < 3 || s.terms.size() > kMostTerms || s.wanted() == Sign::NonZero) return;
  std::vector<Expr> gains, losses;
  for (const Expr& term : terms_of(s.terms)) (s.side_of(term) > 0 ? gains : losses).push_back(term);
  if (gains.empty() || losses.empty()) return;
  std::vector<double> loads(gains.size()), shares;
  std::vector<std::size_t> payers;
  for (const Expr& loss : losses) {
    std::vector<double> after;
    after.reserve(gains.size());
    for (std::size_t i = 0; i < gains.size(); ++i) after.push_back(loads[i] + largest_ratio(s.region, loss, gains[i]));
    const std::size_t payer = std::ranges::min_element(after) - after.begin();
    if (after[payer] > 1 + 1e-12) {
      // Perhaps only far enough out.
      for (const Expr& gain : gains) s.obstacles.push_back({&s.region, {gain / 2 + add(losses), Sign::NonNegative}});
      s.obstacles.push_back({&s.region, {s.f - add(gains) / 64, Sign::NonNegative}});
      return;
    }
    shares.push_back(after[payer] - loads[payer]);
    payers.push_back(payer);
    loads[payer] = after[payer];
  }
  std::vector<Expr> parts;
  for (std::size_t j = 0; j < losses.size(); ++j) {
    const double spare = std::max(0.0, 1 - loads[payers[j]]) / (std::ranges::count(payers, payers[j]) + 0.2);
    const Rational share =
        simplest_between(Rational(shares[j] + spare * 0.8 - 1e-11), Rational(shares[j] + spare + 1e-11));
    parts.push_back(s.algebra.simplify(share * gains[payers[j]] + losses[j]));
  }
  set_aside(s, parts, 0.6);
}

void groups(Situation& s) {
  if (s.wanted() == Sign::NonZero || s.terms.size() < 3) return;
  for (const Expr& atom : atoms_of(s.terms)) {
    std::vector<Expr> parts;
    for (const auto& [power, weight] : collect(s.terms, [&](const Expr& other) { return other == atom; })) {
      parts.push_back(to_expr(s.algebra.product(weight, {{power, 1}})));
    }
    if (atom.is_closed() || parts.size() < 2 ||
        !std::ranges::all_of(parts, [&](const Expr& part) { return s.side_of(part) > 0; }))
      continue;
    parts.erase(parts.begin());
    set_aside(s, parts, 0.2);
  }
}

void termwise(Situation& s) {
  if (s.region.variables.size() < 2 || s.wanted() == Sign::NonZero) return;
  for (const std::string& x : s.f.symbols()) {
    const std::vector<End> lower = s.region.ends(x, 1), upper = s.region.ends(x, -1);
    std::vector<Expr> rising, falling;
    for (const Expr& term : terms_of(s.terms)) {
      const auto slope = term.depends_on(x) ? derivative(term, x) : std::nullopt;
      const int side = slope ? s.side_of(*slope) : 0;
      if (side != 0) (side > 0 ? rising : falling).push_back(term);
    }
    if (rising.empty() || falling.empty()) continue;
    for (const End& lo : lower) {
      for (const End& hi : upper)
        if_possible([&] {
          const auto excess = [&](const Expr& part, const End& end) {
            return s.algebra.simplify(part - substitute(part, {{x, end.value}}));
          };
          const Expr gain = excess(add(rising), lo), loss = excess(add(falling), hi);
          const Expr rest = s.algebra.simplify(s.f - gain - loss);
          const rule::Combine step{Expr::node(Kind::Add, {rest, gain, loss}),
                                   {{rest, s.wanted()}, {gain, Sign::NonNegative}, {loss, Sign::NonNegative}}};
          s.propose(0.5, Plan{step,
                              {{},
                               {rule::Monotone{x, lo.value, 1, Sign::NonNegative}},
                               {rule::Monotone{x, hi.value, -1, Sign::NonNegative}}}});
        });
    }
  }
}

void classical_bounds(Situation& s) {
  if (s.wanted() == Sign::NonZero) return;
  const auto attempt = [&](const Expr& weight, const Expr& exact, const std::vector<Expr>& below,
                           const std::vector<Expr>& above) {
    const int side = s.side_of(weight);
    for (const Expr& bound : side > 0 ? below : side < 0 ? above : std::vector<Expr>()) {
      const Expr gap = side * (exact - bound);
      if (!s.region.violations({gap, Sign::NonNegative}).empty() ||
          !s.region.violations({s.f - side * weight * gap, s.wanted()}).empty())
        continue;
      const Expr rest = s.algebra.simplify(s.f - side * weight * gap);
      s.propose(1.2, rule::Combine{Expr::node(Kind::Add, {rest, Expr::node(Kind::Mul, {side * weight, gap})}),
                                   {{rest, s.wanted()}, {side * weight, Sign::NonNegative}, {gap, Sign::NonNegative}}});
      return;
    }
  };
  const auto logarithm = [&](const Expr& weight, const Expr& u) {
    attempt(weight, ln(u), {1 - 1 / u, 2 * (u - 1) / (u + 1), (u - 1) - pow(u - 1, 2) / 2},
            {u - 1, 2 * (u - 1) / (u + 1), (u - 1 / u) / 2, u / exp(Expr(1))});
  };
  const auto groups = collect(
      s.terms, [](const Expr& atom) { return !atom.is_closed() && (atom.is(Function::Ln) || atom.is(Function::Exp)); });
  for (const auto& [monomial, coefficient] : groups) {
    const Expr term = to_expr(Term{1, monomial}), weight = to_expr(coefficient);
    if (term.is(Function::Exp))
      attempt(weight, term, {1 + term[0], 1 + term[0] + pow(term[0], 2) / 2},
              {1 / (1 - term[0]), 1 + term[0] + pow(term[0], 2) / 2, 1 + term[0] + pow(term[0], 2)});
    if (!term.is(Function::Ln)) continue;
    logarithm(weight, term[0]);
    for (const auto& [other, opposite] : groups) {  // ln a - ln b
      const Expr partner = to_expr(Term{1, other});
      if (partner.is(Function::Ln) && term < partner && (coefficient + opposite).empty())
        logarithm(weight, term[0] / partner[0]);
    }
  }
}

}  // namespace regret::tactic
