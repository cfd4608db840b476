#include "regretcheck/prover/search/lemmas.hpp"

#include <algorithm>

#include "regretcheck/prover/kernel/obligations.hpp"
#include "regretcheck/prover/search/plan.hpp"

namespace regret {
namespace {

constexpr std::size_t kMostHints = 16;  // from one goal of a lemma

bool same_head(const Expr& a, const Expr& b) {
  return a.kind() == b.kind() && a.args().size() == b.args().size() && (!a.is(Kind::Call) || b.is(a.function()));
}

// Extends `values` so that the pattern equals the term: part by part, or else by solving for its one free variable.
bool fit(const Expr& pattern, const Expr& term, Bindings& values) {
  std::vector<std::string> free = pattern.symbols();
  std::erase_if(free, [&](const std::string& name) { return values.contains(name); });
  Algebra algebra;
  if (free.empty()) return algebra.simplify(substitute(pattern, values) - term).is_zero();
  if (pattern.is(Kind::Symbol)) return values.emplace(free.front(), term).second;
  Bindings more = values;
  const auto fits = [&](const Expr& part, const Expr& other) { return fit(part, other, more); };
  const bool binds = pattern.is(Kind::Sum) || pattern.is(Kind::Integral);
  if (same_head(pattern, term) && !binds && std::ranges::equal(pattern.args(), term.args(), fits)) {
    values = std::move(more);
    return true;
  }
  if (free.size() > 1) return false;
  const std::vector<Expr> solutions = roots(substitute(pattern, values) - term, free.front(), algebra);
  return !solutions.empty() && values.emplace(free.front(), solutions.front()).second;
}

std::vector<Bindings> fittings(const Expr& pattern, const std::vector<Expr>& terms) {
  std::vector<Bindings> found{{}};
  for (const Expr& part : subterms(pattern)) {
    if (part.is_closed() || !(part.is(Kind::Call) || part.is(Kind::Pow))) continue;
    for (const Expr& term : terms) {
      if (!same_head(part, term)) continue;
      if_possible([&] {
        if (Bindings values; fit(part, term, values)) found.push_back(std::move(values));
      });
    }
  }
  return found;
}

bool has_variable(const Claim& claim, const std::string& name) {
  return std::ranges::count(claim.binders, name, &Binder::name) > 0;
}

void add_hints(const Claim& claim, const std::vector<Expr>& terms, const Claim& lemma, const Goal& goal,
               std::vector<Hint>& hints) {
  Bindings apart, namesakes;
  std::set<std::string> integers;
  for (const Binder& binder : lemma.binders) {
    std::string name = binder.name + "_";
    while (has_variable(claim, name) || has_variable(lemma, name) || namesakes.contains(name)) name += "_";
    apart.emplace(binder.name, Expr::symbol(name));
    namesakes.emplace(name, Expr::symbol(binder.name));
    if (binder.integer) integers.insert(name);
  }
  const auto renamed = [&](const Fact& fact) { return Fact{substitute(fact.e, apart), fact.sign}; };
  std::vector<Fact> facts;
  std::ranges::transform(goal.facts.list(), std::back_inserter(facts), renamed);
  const Goal general{Facts(facts, integers), renamed(goal.target)};
  std::set<Bindings> seen;
  for (Bindings& values : fittings(general.target.e, terms)) {
    for (const auto& [name, namesake] : namesakes) {
      if (has_variable(claim, namesake.name())) values.emplace(name, namesake);
    }
    if (values.size() == namesakes.size() && seen.size() < kMostHints && seen.insert(values).second)
      hints.push_back({general, values});
  }
}

}  // namespace

std::vector<Hint> hints_for(const Claim& claim, const std::vector<Claim>& lemmas) {
  std::vector<Hint> hints;
  if (lemmas.empty()) return hints;
  std::vector<Expr> sides;
  for (const Cond& comparison : comparisons(claim.conclusion))
    sides.insert(sides.end(), {expand(comparison.left), expand(comparison.right)});
  const std::vector<Expr> terms = subterms(Expr::node(Kind::Add, sides));
  for (const Claim& lemma : lemmas) {
    if_possible([&] {
      for (const Obligation& part : obligations(lemma)) {
        if (!part.definedness) add_hints(claim, terms, lemma, part.goal, hints);
      }
    });
  }
  return hints;
}

}  // namespace regret
