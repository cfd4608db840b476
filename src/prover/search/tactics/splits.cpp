#include <algorithm>
#include <numeric>

#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/prover/search/standard.hpp"
#include "regretcheck/prover/search/tactics/tactics.hpp"

namespace regret::tactic {
namespace {

// Such a split is all but certain to be needed, so it counts as a gain.
constexpr double kTouching = -1;

// The simplest number near where the intervals got stuck, to about `bits` bits.
std::optional<Rational> stuck_near(const Situation& s, const std::string& x, int bits) {
  const auto place = s.boxes.box.find(x);
  if (place == s.boxes.box.end()) return std::nullopt;
  const auto lo = place->second.lo.rational(), hi = place->second.hi.rational();
  if (!lo || !hi) return std::nullopt;
  const Rational reach = (1 + abs(*lo)) / *exact_power(2, bits);
  return simplest_between(*lo - reach, *hi + reach);
}

bool vanishes(Region& region, const Expr& e) {
  const std::vector<Ball>& values = region.values(e);
  const auto count =
      std::ranges::count_if(values, [](const Ball& value) { return value.is_finite() && value.contains(0); });
  return 2 * count > std::ssize(values) && (region.seen(e) & Sign::NonZero) == Sign::None;
}

// Where to cut x so that the failing samples lie away from the given end of its range.
std::optional<Rational> cut_beyond(const Obstacle& obstacle, const std::string& x, int end) {
  Region& region = *obstacle.region;
  const std::vector<std::size_t> failing = region.violations(obstacle.fact);
  const std::vector<Ball>& values = region.values(Expr::symbol(x));
  const auto further = [&](const Ball& a, const Ball& b) { return (a - b).sign() == end; };
  if (failing.empty()) return std::nullopt;
  const Ball* last = &values[failing[0]];
  for (const std::size_t i : failing) last = further(values[i], *last) ? &values[i] : last;
  std::vector<const Ball*> beyond;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (further(values[i], *last) && region.values(obstacle.fact.e)[i].sign()) beyond.push_back(&values[i]);
  }
  if (beyond.size() < (region.variables.size() == 1 ? 3 : values.size() / 6)) return std::nullopt;
  std::ranges::stable_sort(beyond,
                           [&](const Ball* a, const Ball* b) { return (a->to_double() - b->to_double()) * end < 0; });
  const auto next = std::ranges::find_if(beyond, [&](const Ball* value) { return further(*value, *beyond[0]); });
  return next == beyond.end() ? std::nullopt : simple_number_between(*beyond[0], **next);
}

// One cut clears all the obstacles that can be cleared, short of those that last to extreme scales.
void isolate_end(Situation& s, const std::string& x, int end, double cost) {
  std::vector<Rational> cuts;
  for (const Obstacle& obstacle : s.obstacles) {
    const auto cut =
        std::ranges::count(obstacle.region->variables, x) > 0 ? cut_beyond(obstacle, x, end) : std::nullopt;
    if (cut) cuts.push_back(end * (s.region.is_whole(x) ? Rational(ceil(*cut)) : *cut));
  }
  std::ranges::sort(cuts);
  while (cuts.size() > 1 && bit_size(cuts.back()) > 12 + 2 * bit_size(cuts.front())) cuts.pop_back();
  if (!cuts.empty()) s.split(cost, {end * Expr::symbol(x) - cuts.back(), Sign::NonNegative}, true);
}

}  // namespace

void special_points(Situation& s) {
  for (const std::string& x : s.f.symbols()) {
    const Expr variable = Expr::symbol(x);
    const std::optional<Expr> slope = derivative(s.f, x);
    std::vector<Expr> critical = slope ? roots(*slope, x, s.algebra) : std::vector<Expr>();
    std::vector<Expr> guesses{0, 1, Rational(1) / 2};
    for (const int bits : {8, 20}) {
      if (const auto near = stuck_near(s, x, bits)) guesses.emplace_back(*near);
    }
    for (const std::string& y : s.region.variables) {
      if (y != x) guesses.insert(guesses.end(), {Expr::symbol(y), -Expr::symbol(y), 1 - Expr::symbol(y)});
    }
    for (const Expr& atom : atoms_of(s.terms)) {
      if (!atom.depends_on(x) || !(atom.is(Function::Ln) || atom.is(Function::Exp))) continue;
      std::ranges::copy(roots(atom.is(Function::Ln) ? atom : atom[0], x, s.algebra), std::back_inserter(guesses));
    }
    std::ranges::copy(roots(s.f, x, s.algebra), std::back_inserter(guesses));
    for (const Expr& point : critical) {
      if (!is_one_sided(s.region.seen(variable - point)))
        s.split(vanishes(s.region, substitute(s.f, {{x, point}})) ? kTouching
                : s.region.variables.size() == 1                  ? 0.3
                                                                  : 0.1 + 0.02 * point.size(),
                {variable - point, Sign::NonNegative});
    }
    for (const Expr& point : guesses) {
      if (is_one_sided(s.region.seen(variable - point))) continue;
      if (vanishes(s.region, substitute(s.f, {{x, point}}))) {
        s.split(kTouching, {variable - point, Sign::NonNegative});
      } else if (slope && vanishes(s.region, substitute(*slope, {{x, point}}))) {
        s.split(0.8, {variable - point, Sign::NonNegative});
      }
    }
    if (!is_one_sided(s.region.seen(variable)))
      s.split(s.goal.facts.interval(variable).lo.is_finite() ? 2 : 0.8, {variable, Sign::NonNegative});
  }
}

void ranges(Situation& s) {
  for (const std::string& x : s.region.variables) {
    const Expr variable = Expr::symbol(x);
    const Range range = s.goal.facts.range(variable);
    const bool alone = s.region.variables.size() == 1;
    if (s.wanted() == Sign::Positive && !alone) {
      // A strict inequality may hold for one reason on an edge, and for another inside.
      for (const int side : {1, -1}) {
        for (const End& end : s.region.ends(x, side))
          s.split(end.value.is_zero() ? 0.9 : 1.5, {side * (variable - end.value), Sign::Positive});
      }
    }
    if (!range.lower) continue;
    if (alone && !s.region.is_whole(x) && s.region.is_hard_end(s.f, 1) && s.region.is_hard_end(s.f, -1)) {
      const Rational reach = range.upper ? range.upper->value - range.lower->value : 3 * (1 + abs(range.lower->value));
      s.split(-0.2, {variable - simplest_between(range.lower->value + reach / 3, range.lower->value + reach * 2 / 3),
                     Sign::NonNegative});
    }
    const Rational& lo = range.lower->value;
    if (!range.upper) {
      s.split(alone ? 2.5 : 3.5, {variable - std::max(Integer(2), ceil(lo * lo * 4)), Sign::NonNegative}, true);
      if (s.region.is_whole(x)) s.split(2.5, {variable - lo, Sign::Positive}, true);
      continue;
    }
    const Rational width = range.upper->value - lo;
    if (!s.region.is_whole(x)) {
      s.split(alone ? 2.5 : 4, {variable - simplest_between(lo + width / 3, lo + width * 2 / 3), Sign::NonNegative},
              true);
      continue;
    }
    const bool all_bounded = std::ranges::all_of(
        s.region.variables, [&](const std::string& y) { return s.region.is_whole(y) && !s.region.is_unbounded(y); });
    const auto stuck = all_bounded && !s.boxes.exhausted ? stuck_near(s, x, 1000) : std::nullopt;
    const Integer cut = stuck && *stuck >= lo ? ceil(*stuck) + (*stuck == lo ? 1 : 0) : floor(lo + width / 2) + 1;
    s.split(width <= 8 ? 0.1 : width <= 100 || all_bounded ? 0.4 : 2, {variable - cut, Sign::NonNegative});
  }
}

void remedies(Situation& s) {
  constexpr std::size_t kMostObstacles = 24;
  s.obstacles.resize(std::min(s.obstacles.size(), kMostObstacles));
  for (const Obstacle& obstacle : s.obstacles) {
    const Fact& fact = obstacle.fact;
    const auto known = [&](const std::string& name) { return std::ranges::count(s.region.variables, name) > 0; };
    // A small side condition that holds in part of the region, or fails only at equality.
    const bool in_part = allows(obstacle.region->seen(fact.e), fact.sign);
    if (in_part && fact.e.size() <= 12 && fact.e != s.f && std::ranges::all_of(fact.e.symbols(), known))
      s.split(is_simple(fact) ? 0.8 : 1.6, fact, true);
  }
  for (const std::string& x : s.region.variables) {
    if (s.region.variables.size() == 1) {
      for (const int end : {1, -1}) {
        if (s.region.is_hard_end(s.f, -end)) isolate_end(s, x, end, -0.1);
      }
    } else if (s.f.depends_on(x)) {
      isolate_end(s, x, 1, !s.region.is_unbounded(x) ? 2.5 : s.region.is_whole(x) ? 0.1 : 1.5);
      isolate_end(s, x, -1, 2.5);
    }
  }
}

}  // namespace regret::tactic
