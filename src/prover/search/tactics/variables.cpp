#include <algorithm>

#include "regretcheck/prover/search/standard.hpp"
#include "regretcheck/prover/search/tactics/tactics.hpp"

namespace regret::tactic {
namespace {

// What a new variable for `meaning` is known to satisfy: its sign, and its order against the images of x's bounds.
std::vector<Fact> facts_about(Situation& s, const std::string& x, const Expr& meaning, const Expr& u) {
  std::vector<Fact> about;
  const Sign sign = s.algebra.sign(meaning);
  if (is_one_sided(sign)) about.push_back({u, sign});
  if (meaning.symbols().size() > 1) {
    const Range range = s.goal.facts.range(meaning);
    if (range.lower && bit_size(range.lower->value) < 20) about.push_back({u - range.lower->value, Sign::NonNegative});
    if (range.upper && bit_size(range.upper->value) < 20) about.push_back({range.upper->value - u, Sign::NonNegative});
    return about;
  }
  for (const int side : {1, -1}) {
    for (const End& end : s.region.ends(x, side)) {
      const Expr image = substitute(meaning, {{x, end.value}});
      const int order = s.algebra.evidently_defined(image) ? s.side_of(meaning - image) : 0;
      if (order != 0)
        about.push_back({order * (u - s.algebra.simplify(image)), end.strict ? Sign::Positive : Sign::NonNegative});
    }
  }
  return about;
}

// Proposes u = meaning in the place of x, cheaply if that leaves fewer variables in the factors that matter.
void rename(Situation& s, const std::string& x, const Expr& meaning, std::optional<double> cost_otherwise) {
  const std::string name = fresh_name(s.goal, "u");
  const Expr u = Expr::symbol(name);
  if_possible([&] {
    const Sign sign = s.algebra.sign(meaning);
    Algebra algebra(s.goal.facts.with({u, sign}));
    const std::vector<Expr> images = roots(meaning - u, x, algebra);
    if (images.empty()) return;
    std::set<std::string> left;
    const Term factors = algebra.factor(algebra.normal(substitute(s.f, {{x, images[0]}})));
    for (const auto& [atom, exponent] : factors.monomial) {
      if (!is_one_sided(algebra.facts().sign(atom))) left.insert(atom.symbols().begin(), atom.symbols().end());
    }
    const bool fewer = left.size() < s.f.symbols().size();
    const bool tangled = std::ranges::any_of(
        s.goal.facts.list(), [&](const Fact& fact) { return fact.e.depends_on(x) && !is_simple(fact); });
    if (fewer || cost_otherwise)
      s.propose((fewer ? 0.1 : *cost_otherwise) + (tangled ? 1.5 : 0),
                change_of_variable(x, images[0], name, meaning, facts_about(s, x, meaning, u)));
  });
}

}  // namespace

void new_variables(Situation& s) {
  const std::vector<Expr> nodes = subterms(s.f);
  for (const std::string& x : s.f.symbols()) {
    const Expr variable = Expr::symbol(x);
    std::set<Expr> tried{variable};
    const auto attempt = [&](const Expr& meaning, std::optional<double> cost) {
      if (meaning.depends_on(x) && meaning.size() < 40 && tried.insert(meaning).second) rename(s, x, meaning, cost);
    };
    for (const Expr& node : nodes) {
      if (!node.depends_on(x)) continue;
      const bool is_root =
          node.is(Function::Sqrt) || (node.is(Kind::Pow) && node[1].is(Kind::Number) && !is_integer(node[1].number()));
      if (is_root)
        attempt(pow(node[0], node.is(Kind::Pow) ? 1 / Rational(denominator(node[1].number())) : Rational(1) / 2),
                node[0] == variable ? 2.5 : 1.5);
      if (node.is(Function::Ln) && node[0] == variable)
        attempt(node, s.f.contains(Function::Exp) || !s.region.is_unbounded(x) ? 2.5 : 1.8);
      if (node.is(Function::Exp) && node[0].symbols().size() == 1) attempt(node, 2.5);
      const bool applies = node.is(Function::Ln) || node.is(Function::Exp) || node.is(Function::Phi) || is_root;
      if (applies && node[0].symbols().size() > 1) attempt(node[0], 2.5);
    }
    for (const std::string& y : s.f.symbols()) {
      const Expr other = Expr::symbol(y);
      if (y == x) continue;
      attempt(variable - other, std::nullopt);
      const Sign sign = s.goal.facts.sign(other);
      const bool some_scale = std::ranges::count_if(s.f.symbols(), [&](const std::string& z) {
                                return s.goal.facts.sign(Expr::symbol(z)) == Sign::Positive;
                              }) > 0;
      if (sign == Sign::NonNegative && !some_scale) s.split(2, {other, Sign::Positive});
      if (sign != Sign::Positive) continue;
      attempt(variable / other, s.f.symbols().size() <= 3 ? std::optional(3.0) : std::nullopt);
      for (const Expr& scale : {other, pow(other, 2), pow(other, -2)}) attempt(variable * scale, std::nullopt);
    }
  }
}

void induction(Situation& s) {
  if (s.wanted() == Sign::NonZero) return;
  for (const Expr& node : subterms(s.f)) {
    const bool factorial = node.is(Function::Factorial) && !node.is_closed();
    if (factorial && s.algebra.sign(node[0]) != Sign::Positive) s.split(1, {node[0], Sign::Positive});
    if (!factorial && !node.is(Kind::Sum) && !(node.is(Kind::Pow) && !node[1].is(Kind::Number))) continue;
    for (const std::string& n : node.symbols()) {
      // One induction at a time: its hypothesis is the fact that mentions the term.
      const bool under_way = std::ranges::any_of(
          s.goal.facts.list(), [&](const Fact& fact) { return std::ranges::count(subterms(fact.e), node) > 0; });
      if (!s.region.is_whole(n) || under_way) continue;
      for (const End& end : s.region.ends(n, 1)) s.propose(0.5, rule::Induct{n, end.value});
    }
  }
}

}  // namespace regret::tactic
