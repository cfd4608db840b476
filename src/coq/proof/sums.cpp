// Sums and integrals, as in algebra/calculus.cpp.
#include <fmt/format.h>

#include "regretcheck/algebra/antiderivative.hpp"
#include "regretcheck/coq/proof/context.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/search/standard.hpp"

namespace regret::coq {
namespace {

Expr body_at(const Expr& binding, const Expr& point) {
  return replaced(binding[2], {{Expr::symbol(binding.name()), point}});
}

Lemma with_plain_limits(Context& context, const Expr& e) {
  const Expr from = context.algebra.simplify(e[0]), to = context.algebra.simplify(e[1]);
  if (from == e[0] && to == e[1]) return nullptr;
  return applied(equation(e, e.with({from, to, e[2]})), "same_two_arguments",
                 {equal(context, e[0], from), equal(context, e[1], to)});
}

// A closed form is right if it starts at 0 and grows by each term.
Lemma telescoped(Context& context, const Expr& e) {
  const Expr t = context.new_variable();
  std::set<std::string> integers = context.algebra.facts().integers();
  integers.insert(t.name());
  const Fact started{minus(t, e[0]), Sign::NonNegative};
  const Expr total =
      Algebra(Facts(context.algebra.facts().list(), integers).with(started)).simplify(e.with({e[0], t, e[2]}));
  if (total.contains(Kind::Sum)) return nullptr;
  const auto up_to = [&](const Expr& last) { return replaced(total, {{t, last}}); };
  const Lemma each =
      for_every(context, t.name(), true, {started, {minus(e[1], t), Sign::NonNegative}},
                [&](Context& inner) { return equal(inner, minus(total, up_to(minus(t, 1))), body_at(e, t)); });
  return applied(
      equation(e, up_to(e[1])), "sum_telescopes (fun @0 : R => @1)",
      {whole(context, e[0]), whole(context, e[1]), require(context, {plus(minus(e[1], e[0]), 1), Sign::NonNegative}),
       equal(context, up_to(minus(e[0], 1)), 0), each},
      {t, total});
}

Lemma written_out(Context& context, const Expr& e, const Rational& first, const Rational& count) {
  const Expr t = context.new_variable();
  std::vector<Expr> terms{0};
  for (Rational index = first; index < first + count; ++index) terms.push_back(body_at(e, index));
  return applied(equation(e, Expr::node(Kind::Add, terms)),
                 fmt::format("sum_written_out (fun @0 : R => @1) ({})%Z {}", to_string(first), to_string(count)),
                 {equal(context, e[0], first), equal(context, e[1], first + count - 1)}, {t, body_at(e, t)});
}

Lemma law_of_sum(Context& context, const Expr& e) {
  constexpr int kFewTerms = 4, kMostTerms = 1000;
  Algebra& algebra = context.algebra;
  const Expr span = minus(e[1], e[0]), count = plus(span, 1);
  const Sign side = algebra.sign(count);
  if (implies(side, Sign::NonPositive))
    return applied(equation(e, 0), "sum_empty", {require(context, {count, Sign::NonPositive})});
  const auto terms = as_constant(algebra.normal(count));
  const bool few = terms && *terms <= kFewTerms;
  if (Lemma lemma = implies(side, Sign::NonNegative) && !few ? telescoped(context, e) : nullptr) return lemma;
  const std::vector<Expr> atoms = terms ? std::vector<Expr>() : atoms_of(algebra.normal(e));
  const bool stays = terms ? *terms > kMostTerms
                           : atoms.size() == 1 && atoms[0].is(Kind::Sum) && atoms[0][1] == algebra.simplify(e[1]);
  if (stays) return with_plain_limits(context, e);
  if (const auto first = as_constant(algebra.normal(e[0])); first && terms)
    return written_out(context, e, *first, *terms);
  const Expr before = algebra.simplify(e[1] - 1);
  return applied(
      equation(e, plus(e.with({e[0], before, e[2]}), body_at(e, e[1]))), "sum_last",
      {whole(context, span), require(context, {count, Sign::Positive}), equal(context, e[1], plus(before, 1))});
}

Lemma has_value(const Expr& e, const Expr& value, const std::string& lemma, const std::vector<Lemma>& from,
                const std::vector<Expr>& terms = {}) {
  return applied(Formula::predicate("integrates_to", {e[2], e[0], e[1], value}, e.name()), lemma, from, terms);
}

// By an antiderivative on each side of each kink.
Lemma integrated(Context& context, const Expr& e) {
  Algebra& algebra = context.algebra;
  const Expr width = minus(e[1], e[0]);
  const Sign order = algebra.sign(width);
  const auto part = [&](const Expr& from, const Expr& to) { return integrated(context, e.with({from, to, e[2]})); };
  const auto value_of = [](const Lemma& lemma) { return lemma->states.terms.back(); };
  if (order == Sign::Zero) return has_value(e, 0, "integral_empty", {require(context, {width, order})});
  if (implies(order, Sign::NonPositive)) {
    const Lemma forwards = part(e[1], e[0]);
    return has_value(e, opposite(value_of(forwards)), "integral_backwards", {forwards});
  }
  const Expr t = context.new_variable();
  const auto between = [&](Sign sign) { return std::vector<Fact>{{minus(t, e[0]), sign}, {minus(e[1], t), sign}}; };
  const bool ordered = is_one_sided(order);
  const std::vector<Fact> open = ordered ? between(Sign::Positive) : std::vector<Fact>(),
                          closed = ordered ? between(Sign::NonNegative) : open;
  Algebra inside(ordered ? algebra.facts().with(open[0]).with(open[1]) : algebra.facts());
  const Poly body = inside.normal(body_at(e, t));
  const Expr plain = to_expr(body);
  for (const Expr& node : subterms(plain)) {
    const std::optional<Expr> turn = node.depends_on(t.name()) ? switch_of(node) : std::nullopt;
    const std::optional<Expr> kink = turn ? linear_root(*turn, t.name(), inside) : std::nullopt;
    const auto is_gap = [&](const Expr& gap) {
      return implies(algebra.sign(gap), Sign::NonNegative) && algebra.sign(gap) != Sign::Zero;
    };
    if (!kink || !is_gap(*kink - e[0]) || !is_gap(e[1] - *kink)) continue;
    const Lemma left = part(e[0], *kink), right = part(*kink, e[1]);
    return has_value(e, plus(value_of(left), value_of(right)), "integral_in_two", {left, right});
  }
  const std::optional<Expr> primitive = antiderivative(body, t.name(), inside);
  if (!primitive) throw Undecided(fmt::format("found no antiderivative for {}", excerpt(e)));
  std::vector from{
      for_every(context, t.name(), false, closed,
                [&](Context& inner) { return continuous(inner, plain, t.name(), t); }),
      for_every(context, t.name(), false, closed,
                [&](Context& inner) { return differentiable(inner, *primitive, t.name(), plain); }),
      for_every(context, t.name(), false, open, [&](Context& inner) { return equal(inner, body_at(e, t), plain); })};
  if (ordered) from.push_back(require(context, {width, Sign::NonNegative}));
  return has_value(e, minus(replaced(*primitive, {{t, e[1]}}), replaced(*primitive, {{t, e[0]}})),
                   fmt::format("{} (fun @0 : R => @1) (fun @0 : R => @2)",
                               ordered ? "integral_by_primitive" : "integral_by_global_primitive"),
                   from, {t, *primitive, plain});
}

}  // namespace

Lemma law_of_binding(Context& context, const Expr& leaf) {
  if (leaf.is(Kind::Sum)) return law_of_sum(context, leaf);
  if (to_expr(context.algebra.normal(leaf)).contains(Kind::Integral)) return with_plain_limits(context, leaf);
  const Lemma lemma = integrated(context, leaf);
  return applied(equation(leaf, lemma->states.terms.back()), "integral_has_value", {lemma});
}

Lemma integrable(Context& context, const Expr& integral) {
  const Formula states = Formula::predicate("ex_RInt", {integral[2], integral[0], integral[1]}, integral.name());
  const Expr t = context.new_variable(), body = body_at(integral, t);
  const auto end = [&](Function function) { return Expr::call(function, {integral[0], integral[1]}); };
  const std::vector<Fact> between{{minus(t, end(Function::Min)), Sign::NonNegative},
                                  {minus(end(Function::Max), t), Sign::NonNegative}};
  const Lemma continuity = attempt([&] {
    return for_every(context, t.name(), false, between,
                     [&](Context& inner) { return continuous(inner, body, t.name(), t); });
  });
  if (continuity) return applied(states, "integrable_if_continuous", {continuity});

  // The kinks must be placed first, as the search does.
  Regions regions;
  const Goal goal{context.algebra.facts(), {integral, Sign::Any}};
  const std::vector<Proposal> ways = unfoldings(goal, regions.of(goal));
  if (const auto* cases = ways.empty() ? nullptr : std::get_if<rule::Cases>(&*ways.front().plan.step))
    return by_cases(context, cases->fact, [&](Context& inner, bool) { return integrable(inner, integral); });
  return applied(states, "integrable_by_value", {integrated(context, integral)});
}

}  // namespace regret::coq
