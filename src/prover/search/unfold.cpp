#include <algorithm>

#include "regretcheck/prover/search/standard.hpp"

namespace regret {
namespace {

// The conditions on which the node's formula depends.
std::vector<Fact> turning_points(const Expr& node, Algebra& algebra) {
  if (const auto turn = switch_of(node)) {
    // The factors of a product or a quotient are simpler to split on, and settle its sign between them.
    std::vector<Fact> points;
    const Monomial factors = node.is(Function::Step) ? Monomial() : algebra.factor(algebra.normal(*turn)).monomial;
    for (const auto& [atom, exponent] : turn->is(Kind::Div) || factors.size() > 1 ? factors : Monomial())
      points.push_back({atom, Sign::NonNegative});
    points.push_back({*turn, Sign::NonNegative});
    return points;
  }
  if (node.is(Function::Kl)) return {{node[0], Sign::Positive}, {1 - node[0], Sign::Positive}};
  if (node.is(Function::Binomial)) return {{node[0] - node[1], Sign::NonNegative}};
  if (node.is(Kind::Pow) && !node[1].is(Kind::Number))
    return {{node[0], Sign::Positive}, {node[0], Sign::NonNegative}, {node[1], Sign::Positive}};
  if (node.is(Kind::Sum)) return {{node[1] - node[0] + 1, Sign::NonNegative}};
  if (!node.is(Kind::Integral)) return {};
  std::vector<Fact> points{{node[1] - node[0], Sign::NonNegative}};
  for (const Expr& inner : subterms(node[2])) {
    for (const Fact& point : turning_points(inner, algebra)) {
      if (!point.e.depends_on(node.name())) {
        points.push_back(point);
      } else if (const auto kink = linear_root(point.e, node.name(), algebra)) {
        points.push_back({*kink - node[0], Sign::NonNegative});
        points.push_back({node[1] - *kink, Sign::NonNegative});
      }
    }
  }
  return points;
}

std::vector<Proposal> cases_for(const Fact& fact, Region& region) {
  if (is_simple(fact)) return {{{rule::Cases{fact}}, 0}};
  // Where one case looks empty, it is easier to prove that it is than to work inside it.
  const Sign seen = region.seen(fact.e);
  std::vector<Proposal> ways{{{rule::Cases{fact}}, is_one_sided(seen) && seen != Sign::None ? 3.0 : 0.0}};
  if (implies(seen, fact.sign) && seen != Sign::None)
    ways.push_back({{rule::Cut{{fact.e, seen == Sign::Positive ? seen : fact.sign}}}, 0});
  if (implies(seen, Sign::NonPositive) && seen != Sign::None)
    ways.push_back({{rule::Cut{{-fact.e, seen == Sign::Negative ? Sign::Positive : Sign::NonNegative}}}, 0});
  return ways;
}

// A min that is subtracted, or a max that is added, may give way to either operand. That spares a curved case split.
std::vector<Proposal> one_operand(const Expr& node, const Goal& goal, Algebra& algebra) {
  const auto& [f, sign] = goal.target;
  if (!(node.is(Function::Min) || node.is(Function::Max)) || !implies(sign, Sign::NonNegative) || sign == Sign::Zero)
    return {};
  const auto groups = collect(algebra.normal(f), [&](const Expr& atom) { return atom == node; });
  const auto linear = groups.find({{node, 1}});
  if (linear == groups.end()) return {};
  const int side = node.is(Function::Max) ? 1 : -1;
  const Expr weight = algebra.simplified(scaled(linear->second, side));
  std::vector<Proposal> ways;
  for (const Expr& operand : node.args()) {
    const Expr gap = side * (node - operand), rest = algebra.simplify(f - weight * gap);
    if (rest.is_zero() || std::ranges::count(subterms(rest), node) > 0) continue;
    const rule::Combine step{Expr::node(Kind::Add, {rest, Expr::node(Kind::Mul, {weight, gap})}),
                             {{rest, sign}, {weight, Sign::NonNegative}, {gap, Sign::NonNegative}}};
    ways.push_back({{step}, -0.5});
  }
  return ways;
}

std::vector<Proposal> ways_into(const Expr& e, const Goal& goal, Region& region) {
  Algebra& algebra = region.algebra;
  for (const Expr& node : subterms(e)) {
    if (node.is_closed()) continue;
    for (const Fact& point : turning_points(node, algebra)) {
      const Fact fact{algebra.simplify(point.e), point.sign};
      const Sign known = algebra.sign(fact.e);
      const bool either_way = point.sign == Sign::NonNegative && !node.is(Function::Step) &&
                              (switch_of(node) || (node.is(Kind::Integral) && !node.contains(Function::Step)));
      const bool settled =
          implies(known, fact.sign) || implies(known, ~fact.sign) || (either_way && is_one_sided(known));
      if (settled || fact.e.is_closed()) continue;
      std::vector<Proposal> ways = cases_for(fact, region);
      if (e == goal.target.e && !is_simple(fact))
        std::ranges::copy(one_operand(node, goal, algebra), std::back_inserter(ways));
      return ways;
    }
    if (node.is(Function::Floor) || node.is(Function::Ceil)) {
      const std::string name = fresh_name(goal, "m");
      // Linear reasoning does not get the least value of floor(ln(T)/ln(2)) from the facts that define it.
      const auto least = node[0].contains(Function::Ln) ? goal.facts.interval(node).lo.rational() : std::nullopt;
      std::vector<Fact> about;
      if (least) about.push_back({Expr::symbol(name) - *least, Sign::NonNegative});
      return {{chain({rule::Recall{node}, rule::Change{node, Expr::symbol(name), name, node, about}}), 0}};
    }
  }
  return {};
}

}  // namespace

std::vector<Proposal> unfoldings(const Goal& goal, Region& region) {
  const auto& [f, sign] = goal.target;
  if (std::vector<Proposal> ways = ways_into(f, goal, region); !ways.empty()) return ways;
  for (const Fact& fact : goal.facts.list()) {
    std::vector<Proposal> ways = is_simple(fact) ? std::vector<Proposal>() : ways_into(fact.e, goal, region);
    if (ways.empty()) continue;
    // The target may not need the fact at all.
    std::vector<Fact> others = goal.facts.list();
    std::erase(others, fact);
    if (!f.is_closed()) ways.push_back({{rule::Restate{others}}, -0.5});
    return ways;
  }
  for (const Fact& fact : goal.facts.list()) {
    if (fact.sign == Sign::NonZero && !is_one_sided(goal.facts.sign(fact.e)))
      return {{{rule::Cases{{fact.e, Sign::Positive}}}, 0}};
    if (fact.sign == Sign::NonZero) {
      std::vector<Fact> list = goal.facts.list();
      std::ranges::replace(list, fact, Fact{fact.e, goal.facts.sign(fact.e)});
      return {{{rule::Restate{list}}, 0}};
    }
  }
  if (sign == Sign::Zero) return {{{rule::Combine{f, {{f, Sign::NonNegative}, {f, Sign::NonPositive}}}}, 0}};
  return {};
}

}  // namespace regret
