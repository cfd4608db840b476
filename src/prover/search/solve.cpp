#include "regretcheck/prover/search/solve.hpp"

#include <algorithm>

#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

class Solver {
 public:
  Solver(const std::string& x, Algebra& algebra) : x_(x), algebra_(algebra) {}

  void vanish(const Expr& e, int depth) {
    if (depth == 0) return;
    try {
      for (const auto& [atom, exponent] : Term(algebra_.factor(algebra_.normal(e))).monomial) {
        if (exponent < 0 || !atom.depends_on(x_)) continue;
        if (atom.is(Kind::Add)) {
          balance(algebra_.normal(atom), depth);
        } else if (!atom.is(Function::Exp)) {
          equate({{atom, 1}}, 0, depth);
        }
      }
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): no root this way
    }
  }

  std::vector<Expr> found;

 private:
  void balance(const Poly& p, int depth) {
    std::vector<std::pair<Monomial, Expr>> groups;
    for (const auto& [own, rest] : collect(p, [&](const Expr& atom) { return atom.depends_on(x_); }))
      groups.emplace_back(own, to_expr(rest));
    if (groups.size() == 2)
      return equate(groups[1].first * raised(groups[0].first, -1), -groups[0].second / groups[1].second, depth);
    if (groups.size() == 3 && groups[0].first.empty()) {
      if (groups[1].first == raised(groups[2].first, 2)) std::swap(groups[1], groups[2]);
      if (groups[2].first == raised(groups[1].first, 2)) {
        const Expr &c = groups[0].second, &b = groups[1].second, &a = groups[2].second;
        for (const int side : {1, -1}) equate(groups[1].first, (side * sqrt(b * b - 4 * a * c) - b) / (2 * a), depth);
        return;
      }
    }
    // A sum of logarithms is the logarithm of a product.
    Expr product = 1, rest = 0;
    for (const auto& [own, coefficient] : groups) {
      const Expr weight = algebra_.simplify(coefficient / groups.back().second);
      if (own.empty()) {
        rest = weight;
      } else if (const Expr term = to_expr(Term{1, own}); term.is(Function::Ln) && weight.is(Kind::Number)) {
        product = product * pow(term[0], weight);
      } else {
        return;
      }
    }
    vanish(product - exp(-rest), depth - 1);
  }

  void equate(const Monomial& monomial, const Expr& value, int depth) {
    const auto& [atom, exponent] = monomial.front();
    const Expr whole = to_expr(Term{1, monomial});
    if (whole.is(Function::Exp)) return vanish(whole[0] - ln(value), depth - 1);
    const Expr root = pow(value, 1 / exponent);
    if (monomial.size() > 1) {
      if (abs(exponent) != 1) vanish(to_expr(Term{1, raised(monomial, 1 / exponent)}) - root, depth - 1);
      return;
    }
    for (const Expr& image : is_integer(exponent / 2) ? std::vector{root, -root} : std::vector{root}) {
      if (atom.is(Kind::Symbol)) {
        const Expr plain = algebra_.simplify(image);
        if (std::ranges::count(found, plain) == 0) found.push_back(plain);
      } else if (atom.is(Function::Ln) || is_compound(atom)) {
        vanish(atom.is(Function::Ln) ? atom[0] - exp(image) : atom - image, depth - 1);
      }
    }
  }

  const std::string& x_;
  Algebra& algebra_;
};

}  // namespace

std::vector<End> ends_of(const std::string& x, Algebra& algebra) {
  std::vector<End> ends;
  const std::vector<Fact>& facts = algebra.facts().list();
  for (std::size_t i = 0; i < facts.size(); ++i) {
    if (!facts[i].e.depends_on(x) || !is_one_sided(facts[i].sign)) continue;
    try {
      const std::optional<Expr> root = linear_root(facts[i].e, x, algebra);
      if (!root) continue;
      const Sign side = facts[i].sign * algebra.sign(as_line(algebra.normal(facts[i].e), x)->first);
      if (implies(side, Sign::NonNegative)) ends.push_back({*root, 1, side == Sign::Positive, i});
      if (implies(side, Sign::NonPositive)) ends.push_back({*root, -1, side == Sign::Negative, i});
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): this fact gives no bound
    }
  }
  return ends;
}

std::vector<Expr> roots(const Expr& e, const std::string& x, Algebra& algebra) {
  Solver solver(x, algebra);
  solver.vanish(e, 4);
  return solver.found;
}

std::map<Monomial, Poly> collect(const Poly& p, const std::function<bool(const Expr&)>& chosen) {
  std::map<Monomial, Poly> groups;
  for (const auto& [monomial, coefficient] : p) {
    Monomial own, rest;
    for (const auto& factor : monomial) (chosen(factor.first) ? own : rest).push_back(factor);
    groups[own].emplace(std::move(rest), coefficient);
  }
  return groups;
}

}  // namespace regret
