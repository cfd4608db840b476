// The rules that move a variable x. A premise is proved for every x under its own facts, and then used at the points
// that the move passes through.
#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/coq/proof/context.hpp"

namespace regret::coq {
namespace {

std::vector<Fact> facts_on(const Facts& facts, const std::string& x) {
  std::vector<Fact> list = facts.list();
  std::erase_if(list, [&](const Fact& fact) { return !fact.e.depends_on(x); });
  return list;
}

// A fact at a point on the way: it is an old fact, plus what the move has gained.
Lemma still_true(Context& context, const Fact& fact, const std::vector<Fact>& old) {
  if (Lemma lemma = evident(context, fact)) return lemma;
  for (const Fact& before : old) {
    const Expr gain = to_expr(context.algebra.factor(context.algebra.normal(fact.e - before.e)));
    if (const Lemma lemma = evident(context, {plus(before.e, gain), fact.sign})) return restated(context, lemma, fact);
  }
  return require(context, fact);
}

struct Move {
  Context& context;
  const Goal& goal;
  const std::string& x;
  Expr point = context.new_variable();

  /// forall point, [whole point ->] way -> what `prove` proves of x under the facts `needed`, said of the point.
  Lemma along(const std::vector<Fact>& way, const std::vector<Fact>& needed,
              const std::function<Lemma(Context&)>& prove, bool is_whole = false) const {
    const Lemma general = for_every(context, x, is_whole, needed, prove);
    const std::map<Expr, Expr> there{{Expr::symbol(x), point}};
    return for_every(context, point.name(), is_whole, way, [&](Context& inner) {
      std::vector from{imported(point.name(), general)};
      if (is_whole) from.push_back(whole(inner, point));
      for (const Fact& fact : needed)
        from.push_back(still_true(inner, {replaced(fact.e, there), fact.sign}, facts_on(goal.facts, x)));
      std::string how = "$0 @0";
      Formula states = general->states.parts[0];
      for (std::size_t i = 1; i < from.size(); ++i) {
        how += fmt::format(" ${}", i);
        states = Formula(states.parts[1]);
      }
      return applied(replaced(states, there), how, from, {point});
    });
  }

  /// That g climbs on the way, by a derivation of the sign of its derivative.
  Lemma climbs(const std::vector<Fact>& way, const Expr& g, const Derivation& slope) const {
    const std::string name = slope.goal.target.sign == Sign::Positive ? "climbs_strictly" : "climbs";
    return along(way, facts_on(slope.goal.facts, x), [&](Context& inner) {
      return applied(Formula::predicate(name, {g, Expr::symbol(x)}, x), name + "_by",
                     {differentiable(inner, g, x, slope.goal.target.e), replay(inner, slope)});
    });
  }
};

}  // namespace

Lemma replay(Context& context, const Derivation& derivation, const rule::Monotone& step) {
  const Goal& goal = derivation.goal;
  const Move move{context, goal, step.variable};
  const Expr x = Expr::symbol(step.variable);
  const Expr& f = goal.target.e;
  const Expr start = replaced(f, {{x, step.anchor}});
  const bool up = step.direction > 0;
  const Expr g = up ? f : opposite(f), lo = up ? step.anchor : x, hi = up ? x : step.anchor;
  const auto between = [&](Sign sign) {
    return std::vector<Fact>{{minus(move.point, lo), sign}, {minus(hi, move.point), sign}};
  };

  // At the ends of the way a fact is only as strict as it was.
  std::vector<Fact> closed = facts_on(derivation.premises[0].goal.facts, step.variable);
  for (Fact& fact : closed) {
    if (std::ranges::count(goal.facts.list(), Fact{fact.e, Sign::Positive}) == 0 ||
        context.algebra.is_zero(context.algebra.normal(substitute(fact.e, {{step.variable, step.anchor}}))))
      fact.sign = Sign::NonNegative;
  }
  const Lemma continuity = move.along(between(Sign::NonNegative), closed,
                                      [&](Context& inner) { return continuous(inner, g, step.variable, x); });
  const Lemma slope = move.climbs(between(Sign::Positive), g, derivation.premises[0]);

  const Sign at_anchor = derivation.premises[1].goal.target.sign;
  const bool gains = at_anchor != goal.target.sign;
  const Lemma distance = require(context, {minus(hi, lo), gains ? Sign::Positive : Sign::NonNegative});
  const Formula order =
      Formula::compare(up ? start : g, gains ? Relation::Less : Relation::LessEqual, up ? f : opposite(start));
  const std::string lemma = gains ? "rises_strictly" : step.slope == Sign::Positive ? "rises_anyway" : "rises";
  return solved(says(goal.target), "lra",
                {applied(order, "let proof := " + lemma + " $0 $1 $2 in proof", {distance, continuity, slope}),
                 restated(context, replay(context, derivation.premises[1]), {start, at_anchor})},
                {f, start});
}

Lemma replay(Context& context, const Derivation& derivation, const rule::FromInfinity& step) {
  const Goal& goal = derivation.goal;
  const Move move{context, goal, step.variable};
  const Expr x = Expr::symbol(step.variable);
  const Expr& f = goal.target.e;
  const Expr& limit = derivation.premises[1].goal.target.e;
  const Derivation& far = derivation.premises[2];
  const Fact beyond{minus(move.point, x), Sign::Positive};
  const Lemma above =
      move.along({beyond, {minus(move.point, step.start), Sign::NonNegative}}, facts_on(far.goal.facts, step.variable),
                 [&](Context& inner) {
                   return restated(inner, replay(inner, far), {minus(f, step.minorant), Sign::NonNegative});
                 });
  const bool strict = step.slope == Sign::Positive;
  const Lemma order =
      applied(Formula::compare(limit, strict ? Relation::Less : Relation::LessEqual, f),
              fmt::format("let proof := {} $0 $1 $2 $3 in proof", strict ? "descends_strictly" : "descends"),
              {continuous(context, f, step.variable, x), converges(context, step.minorant, step.variable, limit),
               move.climbs({beyond}, opposite(f), derivation.premises[0]), above});
  return solved(says(goal.target), "lra", {order, replay(context, derivation.premises[1])}, {f, limit});
}

Lemma replay(Context& context, const Derivation& derivation, const rule::Induct& step) {
  const Goal& goal = derivation.goal;
  const Move move{context, goal, step.variable};
  const Expr x = Expr::symbol(step.variable);
  const auto target_at = [&](const Expr& point) {
    return Fact{replaced(goal.target.e, {{x, point}}), goal.target.sign};
  };
  const Derivation& next = derivation.premises[0];
  const Lemma onwards = move.along(
      {{minus(move.point, step.base), Sign::NonNegative},
       {minus(x, plus(move.point, 1)), Sign::NonNegative},
       target_at(move.point)},
      facts_on(next.goal.facts, step.variable),
      [&](Context& inner) { return restated(inner, replay(inner, next), target_at(plus(x, 1))); }, true);
  return applied(
      says(goal.target), "let proof := by_induction $0 $1 $2 $3 $4 in proof",
      {whole(context, step.base), whole(context, x), require(context, {minus(x, step.base), Sign::NonNegative}),
       onwards, restated(context, replay(context, derivation.premises[1]), target_at(step.base))});
}

}  // namespace regret::coq
