#include "regretcheck/prover/search/tactics/totals.hpp"

#include <algorithm>

#include "regretcheck/algebra/antiderivative.hpp"
#include "regretcheck/prover/search/plan.hpp"

namespace regret::tactic {
namespace {

Expr shifted(const Expr& e, const std::string& t, int by) { return substitute(e, {{t, Expr::symbol(t) + by}}); }

// For p(t) r^t it is q(t) r^t, where q is r/(r - 1) times the sum of (-D/(r - 1))^j p, and D takes backward
// differences.
std::optional<Expr> geometric_total(const Poly& term, const std::string& t, Algebra& algebra) {
  constexpr int kHighestDegree = 8;
  std::vector<Expr> terms;
  const auto grows = [&](const Expr& atom) { return atom.is(Function::Exp) && atom.depends_on(t); };
  for (const auto& [own, polynomial] : collect(term, grows)) {
    const Expr power = to_expr(Term{1, own}), ratio = algebra.simplify(power / shifted(power, t, -1));
    if (own.empty() || ratio.depends_on(t)) return std::nullopt;
    Expr p = to_expr(polynomial);
    for (int j = 0; !p.is_zero(); ++j, p = algebra.simplify((shifted(p, t, -1) - p) / (ratio - 1))) {
      if (j > kHighestDegree) return std::nullopt;
      terms.push_back(p * ratio / (ratio - 1) * power);
    }
  }
  return add(terms);
}

// The term times a + b t, as for 1/(t (t + 1)). Two values of t fix a and b.
Expr linear_multiple(const Expr& term, const std::string& t, Algebra& algebra) {
  const Expr x = Expr::symbol(t), ratio = algebra.simplify(shifted(term, t, -1) / term);
  const auto at = [&](const Expr& e, int value) { return substitute(e, {{t, value}}); };
  const Expr u = 1 - ratio, v = x - (x - 1) * ratio;  // a u + b v = 1
  const Expr multiple =
      (at(v, 12) - at(v, 11) + (at(u, 11) - at(u, 12)) * x) / (at(u, 11) * at(v, 12) - at(u, 12) * at(v, 11));
  return algebra.simplify(multiple * term);
}

Expr leading_part(const Expr& e, const std::string& t) {
  if (!e.depends_on(t) || e.args().empty() || e.is(Kind::Sum) || e.is(Kind::Integral)) return e;
  std::vector<Expr> parts;
  for (const Expr& part : e.args()) parts.push_back(leading_part(part, t));
  if (!e.is(Kind::Add)) return e.with(std::move(parts));
  Bindings far;
  for (const std::string& name : e.symbols()) far.emplace(name, name == t ? pow(Expr(2), 200) : Expr(2));
  return std::ranges::max(parts, {}, [&](const Expr& part) { return enclose(substitute(part, far), 64).magnitude(); });
}

}  // namespace

std::optional<Expr> exact_total(const Poly& term, const std::string& t, Algebra& algebra) {
  if (auto total = geometric_total(term, t, algebra)) return total;
  // Where the term is written as a difference, one half of it is the total.
  Poly added = term;
  std::erase_if(added, [](const auto& part) { return part.second < 0; });
  std::vector<Expr> guesses;
  for (const Expr& half : {to_expr(added), to_expr(term - added)})
    guesses.insert(guesses.end(), {half, -shifted(half, t, 1)});
  const Expr whole = algebra.simplified(term);
  if (!whole.contains(Kind::Call)) if_possible([&] { guesses.push_back(linear_multiple(whole, t, algebra)); });
  for (const Expr& guess : guesses) {
    bool fits = false;
    if_possible([&] { fits = algebra.is_zero(algebra.normal(guess - shifted(guess, t, -1)) - term); });
    if (fits) return guess;
  }
  return std::nullopt;
}

std::optional<Expr> rough_total(const Poly& term, const std::string& t, Algebra& algebra) {
  if (auto total = antiderivative(term, t, algebra)) return total;
  std::vector<Expr> parts;
  for (const auto& [monomial, coefficient] : term)
    parts.push_back(leading_part(to_expr(Term{coefficient, monomial}), t));
  return antiderivative(algebra.normal(add(parts)), t, algebra);
}

}  // namespace regret::tactic
