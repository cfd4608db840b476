#include "regretcheck/coq/integrals/shapes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "regretcheck/algebra/antiderivative.hpp"
#include "regretcheck/coq/integrals/compact.hpp"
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
      const auto limit = [&](const Expr& end) {
        return is_free_of(end, bound) ? parameter_for(end) : abstracted(end, bound, true);
      };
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
  bool has_corners = false;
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
    inside.has_corners = inside.has_corners || nested.has_corners;
    for (const Expr& e : nested.nonzero) add_once(inside.nonzero, e);
    for (const Expr& e : nested.lengths) add_once(inside.lengths, e);
  }
  for (const Expr& end : {integral[0], integral[1]}) {
    const std::map<Expr, Expr> at_end{{Expr::symbol(integral.name()), end}};
    for (const Expr& e : inside.nonzero) add_once(guards.nonzero, replaced(e, at_end));
    for (const Expr& e : inside.lengths) add_once(guards.lengths, replaced(e, at_end));
  }
  guards.has_corners = inside.has_corners || has_switch(integral[2]);
  if (!guards.nonzero.empty() || guards.has_corners)
    add_once(guards.lengths, Expr::node(Kind::Add, {integral[1], -integral[0]}));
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
  const Expr seen = replaced(e, clamps);
  return is_affine(seen) ? facts.sign(seen) : Sign::Any;
}

/// The premises of a shape's lemma, with the signs that they have here.
std::vector<Cond> premises_of(const Shape& shape, const Place& place) {
  const auto sign_here = [&](const Expr& e) {
    return sign_within_limits(replaced(replaced(e, shape.meanings()), place.corner), place.linear_facts());
  };
  const Guards guards = guards_of(shape.integral);
  std::vector<Cond> premises;
  for (const Expr& length : guards.lengths) {
    if (!implies(sign_here(length), Sign::NonNegative))
      throw Undecided("the limits of an integral are not plainly in order");
    premises.push_back(Cond::compare(length, Relation::GreaterEqual, 0));
  }
  for (const Expr& e : guards.nonzero) {
    const Sign sign = sign_here(e);
    if (sign != Sign::Positive && sign != Sign::Negative)
      throw Undecided("an integrand is not plainly smooth up to its limits");
    premises.push_back(Cond::compare(e, sign == Sign::Positive ? Relation::Greater : Relation::Less, 0));
  }
  return premises;
}

/// The lemma for one shape. Its text must not depend on the file that it first appears in, so it has its own workshop.
class ShapeLemma {
 public:
  ShapeLemma(const Shape& shape, const std::vector<Cond>& premises)
      : shape_(shape),
        premises_(premises),
        x_(Expr::symbol(shape.integral.name())),
        flat_(shape.integral[2]),
        inside_{.known = premises} {
    if (!premises.empty()) {
      inside_.known.push_back(Cond::compare(from(), Relation::LessEqual, x_));
      inside_.known.push_back(Cond::compare(x_, Relation::LessEqual, to()));
    }
    for (const Expr& node : subterms(shape.integral[2])) {
      if (!node.is(Kind::Integral)) continue;
      const Evaluation inner = evaluate(node, inside_, own_);
      flatten_ += fmt::format("{}rewrite (integral_is {}). ", inner.tactics, inner.proof);
      flat_ = replaced(flat_, {{node, inner.value}});
    }
  }

  /// Shares the lemma. The result has its name and the shape's value.
  Evaluation prove(Workshop& workshop) {
    const std::vector<Expr> nodes = subterms(flat_);
    const auto corner =
        std::ranges::find_if(nodes, [&](const Expr& node) { return switch_of(node) && node.depends_on(x_.name()); });
    const auto [proof, value] = corner == nodes.end() ? by_antiderivative() : by_halves(*corner);
    std::vector<std::string> names;
    names.reserve(shape_.parameters.size());
    for (const auto& [parameter, meaning] : shape_.parameters) names.push_back(parameter.name());
    const std::string statement =
        fmt::format("({} : R) : {}\n  is_RInt {} {} {}", fmt::join(names, " "),
                    premises_.empty() ? "" : own_.formula(Cond::all(premises_), {}) + " ->",
                    function(shape_.integral[2]), own_.argument(from(), {}), own_.argument(to(), {}));
    const std::string name = fmt::format("integral'{}", std::hash<std::string>()(statement));
    own_.share(fmt::format("Lemma {} {}\n    ({}).\nProof.\n  intros. {}Qed.\n", name, statement,
                           own_.notation.term(value), proof));
    for (const std::string& lemma : own_.shared()) workshop.share(lemma);
    return {.proof = name, .value = value};
  }

 private:
  const Expr& from() const { return shape_.integral[0]; }
  const Expr& to() const { return shape_.integral[1]; }
  std::string function(const Expr& body) {
    return fmt::format("(fun {} : R => {})", x_.name(), own_.notation.term(body));
  }
  [[noreturn]] void give_up() const {
    throw Undecided(
        "Coq is given only integrals with an antiderivative of powers, ln and exp between linear corners, and not " +
        excerpt(replaced(shape_.integral, shape_.meanings())));
  }

  std::pair<std::string, Expr> by_antiderivative() {
    Algebra algebra(inside_.linear_facts());
    const bool is_rough = std::ranges::any_of(subterms(flat_), [&](const Expr& node) {
      return node.is(Kind::Call) && !node.is(Function::Ln) && !node.is(Function::Exp) && node.depends_on(x_.name());
    });
    const std::optional<Expr> found =
        is_rough ? std::nullopt : antiderivative(algebra.normal(flat_), x_.name(), algebra);
    if (!found || found->contains(Function::Phi)) give_up();
    Poly terms = algebra.normal(*found);
    std::erase_if(terms, [&](const auto& term) { return separate(term.first, x_.name()).first.empty(); });
    const Expr primitive = compact(terms, x_.name());
    const Expr change = Expr::node(
        Kind::Add, {replaced(primitive, {{x_, to()}}), Expr::node(Kind::Neg, {replaced(primitive, {{x_, from()}})})});
    const std::optional<Expr> product = in_factors(change);
    return {fmt::format("apply (by_antiderivative {}\n    {}); [|{}].\n  intros {} between'0. split; "
                        "[|is_antiderivative].\n  {}reflexivity.\n",
                        function(primitive), function(flat_), product ? "field" : "reflexivity", x_.name(), flatten_),
            product.value_or(change)};
  }

  /// Cuts the range where a min, max, abs or step turns.
  std::pair<std::string, Expr> by_halves(const Expr& corner) {
    Algebra algebra;
    const Expr turn = switch_of(corner).value();
    const auto line = as_line(algebra.normal(turn), x_.name());
    const std::optional<Rational> slope = line && is_affine(turn) ? as_constant(line->first) : std::nullopt;
    if (!slope || *slope == 0 || premises_.empty()) give_up();
    const Expr root = to_expr(scaled(line->second, -1 / *slope));
    const Expr cut = Expr::call(Function::Max, {from(), Expr::call(Function::Min, {root, to()})});
    std::string tactics, arguments, halves, rewrites;
    for (const Expr& arg : corner.args()) arguments += " " + own_.argument(arg, {});
    std::vector<Expr> values;
    for (const bool first : {true, false}) {
      const Branch branch = branch_of(corner, first == (*slope < 0));
      const Expr body = replaced(flat_, {{corner, branch.value}});
      const Evaluation half =
          evaluate(Expr::binding(Kind::Integral, x_.name(), first ? from() : cut, first ? cut : to(), body),
                   {.known = premises_}, own_);
      tactics += half.tactics;
      halves += " " + half.proof;
      values.push_back(half.value);
      rewrites += focused(fmt::format("intros {} between'0 side'0. {}rewrite ({}{}) by lra. reflexivity.\n", x_.name(),
                                      flatten_, branch.lemma, arguments));
    }
    return {fmt::format("{}apply (by_halves{}); [lra | |].\n{}", tactics, halves, rewrites),
            Expr::node(Kind::Add, values)};
  }

  const Shape& shape_;
  const std::vector<Cond>& premises_;
  Expr x_;
  Expr flat_;            ///< the integrand, with its own integrals done
  std::string flatten_;  ///< the tactics that do them
  Place inside_;
  Workshop own_;
};

}  // namespace

Evaluation evaluate(const Expr& integral, const Place& place, Workshop& workshop) {
  const Shape shape(integral);
  const std::vector<Cond> premises = premises_of(shape, place);
  Evaluation evaluation = ShapeLemma(shape, premises).prove(workshop);
  evaluation.value = replaced(evaluation.value, shape.meanings());
  for (const auto& [parameter, meaning] : shape.parameters) evaluation.proof += " " + workshop.argument(meaning, place);
  evaluation.proof = "(" + evaluation.proof + ")";
  if (premises.empty()) return evaluation;
  const std::string name = workshop.hypothesis();
  evaluation.tactics = fmt::format("pose proof {0} as {1}. supply {1}. {{ within_limits. }}\n", evaluation.proof, name);
  evaluation.proof = name;
  return evaluation;
}

}  // namespace regret::coq
