#include <algorithm>
#include <array>

#include "regretcheck/prover/search/standard.hpp"

namespace regret {
namespace {

Rational constant_part(const Poly& p) {
  return !p.empty() && p.begin()->first.empty() ? p.begin()->second : Rational(0);
}

// Turned to face upwards, with coprime integer coefficients, and without the factors of known sign.
Fact standard_fact(const Fact& fact, Algebra& algebra) {
  Term kept = algebra.factor(algebra.normal(fact.e));
  if (kept.coefficient == 0) return {0, fact.sign};
  if (implies(fact.sign, Sign::NonPositive) && fact.sign != Sign::Zero) kept.coefficient = -kept.coefficient;
  std::erase_if(kept.monomial, [&](const auto& factor) {
    const Sign sign = algebra.facts().sign(factor.first);
    if (sign == Sign::Negative && !is_integer(factor.second / 2)) kept.coefficient = -kept.coefficient;
    return sign == Sign::Positive || sign == Sign::Negative;
  });
  const Poly p = algebra.expanded({kept.coefficient.sign(), kept.monomial});
  Integer common = 0;
  for (const auto& [monomial, coefficient] : p)
    common = monomial.empty() ? common : gcd(common, numerator(coefficient));
  const Sign sign = implies(fact.sign, Sign::NonPositive) ? -fact.sign : fact.sign;
  return {algebra.simplified(common == 0 ? p : scaled(p, 1 / Rational(common))), sign};
}

// Whether a says all that b does, the two being bounds on one linear form.
bool covers(const Fact& a, const Fact& b) {
  if (!implies(a.sign | b.sign, Sign::NonNegative) || a.sign == Sign::Zero || b.sign == Sign::Zero) return a == b;
  const Linear x = linearize(a.e), y = linearize(b.e);
  return x.terms == y.terms && (x.constant < y.constant || (x.constant == y.constant && implies(a.sign, b.sign)));
}

std::vector<Fact> standard_facts(const Facts& facts) {
  std::vector<Fact> kept, hard;
  const auto keep = [&](const Fact& fact) {
    if (std::ranges::any_of(kept, [&](const Fact& other) { return covers(other, fact); })) return;
    std::erase_if(kept, [&](const Fact& other) { return covers(fact, other); });
    kept.push_back(fact);
  };
  Algebra plain(Facts({}, facts.integers()));
  for (const Fact& fact : facts.list()) {
    if (!is_simple(fact)) {
      hard.push_back(fact);
    } else if (const Fact standard = standard_fact(fact, plain);
               !implies(plain.facts().sign(standard.e), standard.sign)) {
      keep(standard);
    }
  }
  // A small fact may settle a min or a root in a larger one.
  std::ranges::stable_sort(hard, {}, [](const Fact& fact) {
    return std::pair(
        std::ranges::count_if(subterms(fact.e), [](const Expr& node) { return switch_of(node).has_value(); }),
        fact.e.size());
  });
  for (const Fact& fact : hard) {
    Algebra earlier(Facts(kept, facts.integers()));
    const Fact standard = standard_fact(fact, earlier);
    if (!implies(earlier.sign(standard.e), standard.sign)) keep(standard);
  }
  return kept;
}

std::optional<Plan> restate_facts(const Goal& goal, Region& region) {
  if (!region.standard_facts) region.standard_facts = standard_facts(goal.facts);
  if (std::ranges::is_permutation(*region.standard_facts, goal.facts.list())) return std::nullopt;
  return Plan{rule::Restate{*region.standard_facts}};
}

std::optional<Plan> round_bounds(const Goal& goal, Region& region) {
  if (goal.facts.integers().empty()) return std::nullopt;
  const auto least_above = [](const Rational& bound, bool strict) { return strict ? floor(bound) + 1 : ceil(bound); };
  for (const Fact& fact : goal.facts.list()) {
    const Poly& p = region.algebra.normal(fact.e);
    const Rational offset = constant_part(p);
    const Poly whole = p - constant(offset);
    const bool slack = fact.sign == Sign::Positive || (fact.sign == Sign::NonNegative && !is_integer(offset));
    if (slack && !whole.empty() && region.algebra.is_whole(whole)) {
      return Plan{rule::Round{to_expr(whole - constant(least_above(-offset, fact.sign == Sign::Positive)))}};
    }
  }
  for (const std::string& name : region.variables) {
    if (!region.is_whole(name)) continue;
    for (const Expr& x : {Expr::symbol(name), -Expr::symbol(name)}) {
      const std::optional<Bound> bound = goal.facts.range(x).lower;
      if (bound && (bound->strict || !is_integer(bound->value)))
        return Plan{rule::Round{x - least_above(bound->value, bound->strict)}};
    }
  }
  return std::nullopt;
}

std::optional<Plan> use_equation(const Goal& goal, Region& region) {
  for (const Fact& fact : goal.facts.list()) {
    if (fact.sign == Sign::Positive || goal.facts.sign(fact.e) != Sign::Zero) continue;
    std::vector<std::string> names = fact.e.symbols();
    std::ranges::stable_partition(names, [&](const std::string& name) { return !region.is_whole(name); });
    Algebra others(Facts([&] {  // under the equation itself, its sides would vanish
      std::vector<Fact> strict = goal.facts.list();
      std::erase_if(strict, [&](const Fact& other) { return goal.facts.sign(other.e) == Sign::Zero; });
      return strict;
    }()));
    for (const std::string& x : names) {
      if (const auto value = linear_root(fact.e, x, others)) return change_of_variable(x, *value, "", 0, {});
    }
  }
  return std::nullopt;
}

std::optional<Plan> simplify_target(const Goal& goal, Region& region) {
  const auto& [f, sign] = goal.target;
  const bool flip = sign == Sign::Negative || sign == Sign::NonPositive;
  const Expr simple = region.algebra.simplify(flip ? -f : f);
  if (!flip && simple == f) return std::nullopt;
  return Plan{rule::Combine{flip ? -simple : simple, {{simple, flip ? -sign : sign}}}};
}

// Some value between the ends, for a counterexample that the variable has no part in.
Expr value_between(const std::vector<End>& lower, const std::vector<End>& upper, bool whole) {
  std::optional<Expr> lo, hi;
  for (const End& end : lower) lo = lo ? max(*lo, end.value) : end.value;
  for (const End& end : upper) hi = hi ? min(*hi, end.value) : end.value;
  if (whole) return lo ? (lower[0].strict ? floor(*lo) + 1 : ceil(*lo)) : hi ? ceil(*hi) - 1 : 0;
  return lo && hi ? (*lo + *hi) / 2 : lo ? *lo + 1 : hi ? *hi - 1 : 0;
}

// A variable that the target lacks matters only through the gaps between its bounds.
std::optional<Plan> forget_variable(const Goal& goal, Region& region) {
  for (const std::string& x : region.variables) {
    if (goal.target.e.depends_on(x)) continue;
    const std::vector<End> ends = ends_of(x, region.algebra);
    std::vector<Fact> kept;
    bool solved = true;
    for (std::size_t i = 0; i < goal.facts.list().size(); ++i) {
      const Fact& fact = goal.facts.list()[i];
      if (!fact.e.depends_on(x)) kept.push_back(fact);
      if (fact.e.depends_on(x) && fact.sign != Sign::NonZero)
        solved = solved && std::ranges::count(ends, i, &End::fact) > 0;
    }
    for (const End& lo : ends) {
      for (const End& hi : ends) {
        if (!solved || lo.side < 0 || hi.side > 0) continue;
        kept.push_back({region.algebra.simplify(hi.value - lo.value),
                        lo.strict || hi.strict ? Sign::Positive : Sign::NonNegative});
        solved = implies(region.algebra.sign(kept.back().e), kept.back().sign);
      }
    }
    if (solved)
      return Plan{
          rule::Restate{kept}, {}, {{x, value_between(region.ends(x, 1), region.ends(x, -1), region.is_whole(x))}}};
  }
  return std::nullopt;
}

// Tails run to the right.
std::optional<Plan> mirror_variable(const Goal& goal, Region& region) {
  for (const std::string& x : goal.target.e.symbols()) {
    const Expr variable = Expr::symbol(x);
    if (!implies(goal.facts.sign(variable), Sign::NonPositive) || goal.facts.interval(variable).lo.is_finite() ||
        !region.ends(x, 1).empty())
      continue;
    const std::string name = fresh_name(goal, "u");
    return change_of_variable(x, -Expr::symbol(name), name, -variable, {});
  }
  return std::nullopt;
}

}  // namespace

std::span<const Tidying> tidyings() {
  static constexpr std::array<Tidying, 6> kAll{restate_facts,   round_bounds,    use_equation,
                                               simplify_target, forget_variable, mirror_variable};
  return kAll;
}

bool is_simple(const Fact& fact) {
  return std::ranges::all_of(linearize(fact.e).terms,
                             [](const auto& term) { return term.first.is(Kind::Symbol) || term.first.is_closed(); });
}

}  // namespace regret
