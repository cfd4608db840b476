#include "regretcheck/coq/integrals/shapes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "regretcheck/algebra/antiderivative.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::coq {
namespace {

bool is_ring_operation(const Expr& e) { return e.is(Kind::Add) || e.is(Kind::Neg) || e.is(Kind::Mul); }

/// An integral over parameters and bound variables of its own naming, and what the parameters stand for.
class Shape {
 public:
  explicit Shape(const Expr& e) : integral(abstracted(e, {}, false)) {}

  std::map<Expr, Expr> meanings() const {
    std::map<Expr, Expr> images;
    for (const auto& [parameter, meaning] : parameters) images.emplace(parameter, meaning);
    return images;
  }

  std::vector<std::pair<Expr, Expr>> parameters;

 private:
  using Renaming = std::map<std::string, Expr>;

  static bool is_free_of(const Expr& e, const Renaming& bound) {
    return std::ranges::none_of(e.symbols(), [&](const std::string& name) { return bound.contains(name); });
  }

  Expr parameter_for(const Expr& meaning) {
    parameters.emplace_back(Expr::symbol(fmt::format("c{}", parameters.size() + 1)), meaning);
    return parameters.back().first;
  }

  // Numbers stay where the antiderivative may depend on their value: in denominators, powers and functions.
  Expr abstracted(const Expr& e, Renaming bound, bool keep_numbers) {
    if (e.is(Kind::Integral) && (bound.empty() || !is_free_of(e, bound))) {
      const auto limit = [&](const Expr& end) { return is_free_of(end, bound) ? parameter_for(end) : abstracted(end, bound, true); };
      const Expr from = limit(e[0]), to = limit(e[1]);
      const Expr x = bound[e.name()] = Expr::symbol(fmt::format("x{}", ++variables_));
      return Expr::binding(Kind::Integral, x.name(), from, to, abstracted(e[2], bound, keep_numbers));
    }
    if (is_free_of(e, bound) && !e.is(Kind::Neg)) {
      if (e.is(Kind::Number) && (keep_numbers || e.number() < 0)) return e;
      // Equal constants are one parameter, for they may cancel.
      const auto [known, added] = constants_.try_emplace(e);
      return added ? known->second = parameter_for(e) : known->second;
    }
    if (e.is(Kind::Symbol)) return bound.at(e.name());
    if (e.is(Kind::Sum)) throw Undecided("Coq is given no integrals of sums");
    std::vector<Expr> args;
    for (const Expr& arg : e.args()) {
      const bool plain = is_ring_operation(e) || (e.is(Kind::Div) && args.empty());
      args.push_back(abstracted(arg, bound, keep_numbers || !plain));
    }
    return e.with(std::move(args));
  }

  std::map<Expr, Expr> constants_;
  int variables_ = 0;

 public:
  const Expr integral;
};

/// What must keep one sign for an integral to be smooth.
struct Guards {
  std::vector<Expr> nonzero, lengths;
};

void add_once(std::vector<Expr>& list, const Expr& e) {
  if (!e.is(Kind::Number) && std::ranges::count(list, e) == 0) list.push_back(e);
}

void add_factors(const Expr& e, std::vector<Expr>& factors) {
  if (e.is(Kind::Mul) || is_plain_power(e)) {
    for (const Expr& factor : e.args()) add_factors(factor, factors);
  } else if (is_affine(e)) {
    add_once(factors, e);
  }
}

/// A linear form keeps its sign between the limits if it has it at both. Others are left to Coq's `nra`.
Guards guards_of(const Expr& integral) {
  Guards inside, guards;
  for (const Expr& node : subterms(integral[2])) {
    if (node.is(Kind::Div)) add_factors(node[1], inside.nonzero);
    if (node.is(Function::Ln) || (is_plain_power(node) && node[1].number() < 0)) add_factors(node[0], inside.nonzero);
    if (!node.is(Kind::Integral)) continue;
    const Guards nested = guards_of(node);
    for (const Expr& e : nested.nonzero) add_once(inside.nonzero, e);
    for (const Expr& e : nested.lengths) add_once(inside.lengths, e);
  }
  for (const Expr& end : {integral[0], integral[1]}) {
    const std::map<Expr, Expr> at_end{{Expr::symbol(integral.name()), end}};
    for (const Expr& e : inside.nonzero) add_once(guards.nonzero, replaced(e, at_end));
    for (const Expr& e : inside.lengths) add_once(guards.lengths, replaced(e, at_end));
  }
  if (!guards.nonzero.empty()) add_once(guards.lengths, Expr::node(Kind::Add, {integral[1], -integral[0]}));
  return guards;
}

/// As the tactic `within_limits` reasons: of a clamp max(a, min(x, b)) it knows only that it lies between a and b.
Sign sign_within_limits(const Expr& e, Facts facts) {
  std::map<Expr, Expr> clamps;
  for (const Expr& node : subterms(e)) {
    if (!node.is(Function::Max) || !node[1].is(Function::Min)) continue;
    const Expr cut = clamps[node] = Expr::symbol(own_variable(clamps.size()));
    facts = facts.with({cut - node[0]}).with({node[1][1] - cut});
  }
  return facts.sign(replaced(e, clamps));
}

/// The premises of a shape's lemma, with the signs that they have here.
std::vector<Cond> premises_of(const Shape& shape, const Place& place) {
  const auto sign_here = [&](const Expr& e) {
    return sign_within_limits(replaced(replaced(e, shape.meanings()), place.corner), place.linear_facts());
  };
  const Guards guards = guards_of(shape.integral);
  std::vector<Cond> premises;
  for (const Expr& length : guards.lengths) {
    if (!implies(sign_here(length), Sign::NonNegative)) throw Undecided("the limits of an integral are not plainly in order");
    premises.push_back(Cond::compare(length, Relation::GreaterEqual, 0));
  }
  for (const Expr& e : guards.nonzero) {
    const Sign sign = sign_here(e);
    if (sign != Sign::Positive && sign != Sign::Negative) throw Undecided("an integrand is not plainly smooth up to its limits");
    premises.push_back(Cond::compare(e, sign == Sign::Positive ? Relation::Greater : Relation::Less, 0));
  }
  return premises;
}

/// Returns the shape's value, and shares the lemma that says so under `name`.
Expr prove_shape(const Shape& shape, const std::vector<Cond>& premises, std::string& name, Workshop& workshop) {
  const Expr& integral = shape.integral;
  const Expr x = Expr::symbol(integral.name());
  Place inside{.known = premises};
  if (!premises.empty()) {
    inside.known.push_back(Cond::compare(integral[0], Relation::LessEqual, x));
    inside.known.push_back(Cond::compare(x, Relation::LessEqual, integral[1]));
  }
  // The lemma's text must not depend on the file that it first appears in.
  Workshop own;
  Expr smooth = integral[2];
  std::string inner_tactics;
  for (const Expr& node : subterms(integral[2])) {
    if (!node.is(Kind::Integral)) continue;
    const Evaluation inner = evaluate(node, inside, own);
    inner_tactics += fmt::format("{}rewrite (integral_is {}). ", inner.tactics, inner.proof);
    smooth = replaced(smooth, {{node, inner.value}});
  }
  Algebra algebra(inside.linear_facts());
  const bool has_corners = std::ranges::any_of(subterms(smooth), [](const Expr& node) {
    return node.is(Kind::Call) && !node.is(Function::Ln) && !node.is(Function::Exp);
  });
  const std::optional<Expr> primitive = has_corners ? std::nullopt : antiderivative(algebra.normal(smooth), x.name(), algebra);
  if (!primitive || primitive->contains(Function::Phi)) {
    throw Undecided("Coq is given only integrals with an antiderivative of powers, ln and exp, and not " +
                    excerpt(replaced(integral, shape.meanings())));
  }
  const Expr tidy = to_expr(algebra.normal(*primitive));
  const Expr value = Expr::node(Kind::Add, {replaced(tidy, {{x, integral[1]}}), Expr::node(Kind::Neg, {replaced(tidy, {{x, integral[0]}})})});

  std::vector<std::string> names;
  for (const auto& [parameter, meaning] : shape.parameters) names.push_back(parameter.name());
  const auto function = [&](const Expr& body) { return fmt::format("(fun {} : R => {})", x.name(), own.notation.term(body)); };
  const std::string statement =
      fmt::format("({} : R) : {}\n  is_RInt {} {} {}", fmt::join(names, " "), premises.empty() ? "" : own.formula(Cond::all(premises), {}) + " ->",
                  function(integral[2]), integral[0].name(), integral[1].name());
  name = fmt::format("integral'{}", std::hash<std::string>()(statement));
  own.share(fmt::format("Lemma {} {}\n    ({}).\nProof.\n  intros. apply (by_antiderivative {}\n    {}).\n  intros {} between'0. split; [|is_antiderivative].\n  {}reflexivity.\nQed.\n",
                        name, statement, own.notation.term(value), function(tidy), function(smooth), x.name(), inner_tactics));
  for (const std::string& lemma : own.shared()) workshop.share(lemma);
  return value;
}

}  // namespace

Evaluation evaluate(const Expr& integral, const Place& place, Workshop& workshop) {
  const Shape shape(integral);
  const std::vector<Cond> premises = premises_of(shape, place);
  Evaluation evaluation;
  evaluation.value = replaced(prove_shape(shape, premises, evaluation.proof, workshop), shape.meanings());
  for (const auto& [parameter, meaning] : shape.parameters) evaluation.proof += " " + workshop.argument(meaning, place);
  evaluation.proof = "(" + evaluation.proof + ")";
  if (premises.empty()) return evaluation;
  const std::string name = workshop.hypothesis();
  evaluation.tactics = fmt::format("pose proof {0} as {1}. supply {1}. {{ within_limits. }}\n", evaluation.proof, name);
  evaluation.proof = name;
  return evaluation;
}

}  // namespace regret::coq
