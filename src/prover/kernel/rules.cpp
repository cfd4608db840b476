// One function a rule; proof.hpp says what each means.
#include "regretcheck/prover/kernel/rules.hpp"

#include <algorithm>

#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/prover/kernel/boxes.hpp"
#include "regretcheck/prover/kernel/known.hpp"
#include "regretcheck/prover/kernel/obligations.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

using Premises = std::optional<std::vector<Goal>>;

bool is_lower_bound(Sign sign) { return sign == Sign::Positive || sign == Sign::NonNegative; }

class Application {
 public:
  Application(const Goal& goal, Algebra& algebra)
      : goal_(goal), facts_(goal.facts), f_(goal.target.e), sign_(goal.target.sign), algebra_(algebra) {}

  Premises operator()(const rule::Evident&) {
    return only_if(implies(facts_.sign(f_), sign_) || facts_.is_empty() || evident(goal_.target), {});
  }

  Premises operator()(const rule::Enclose& step) { return only_if(search_boxes(goal_, step.boxes).proved, {}); }

  Premises operator()(const rule::Combine& step) {
    // The normal form is defined wherever f is, by the contract of `Algebra`.
    const bool normal = step.form == algebra_.simplify(f_) || step.form == to_expr(algebra_.normal(f_)) ||
                        step.form == -algebra_.simplify(-f_);
    if (!normal && !same(f_, step.form)) return std::nullopt;
    if (!normal) bring_in(step.form);
    Facts known = facts_;
    std::vector<Goal> goals;
    for (const Fact& part : step.parts) {
      bring_in(part.e, {step.form});
      known = known.with(part);
      goals.push_back({facts_, part});
    }
    const bool is_part = std::ranges::count(step.parts, Fact{step.form, sign_}) > 0;
    return only_if(is_part || implies(known.sign(step.form), sign_), std::move(goals));
  }

  Premises operator()(const rule::Cases& step) {
    bring_in(step.fact.e);
    return with({given(step.fact), given({step.fact.e, ~step.fact.sign})});
  }

  Premises operator()(const rule::Cut& step) {
    bring_in(step.fact.e);
    return with({given(step.fact), {facts_, step.fact}});
  }

  Premises operator()(const rule::Restate& step) {
    for (const Fact& fact : step.facts) {
      if (std::ranges::count(facts_.list(), fact) > 0) continue;
      const auto restates = [&](const Fact& old) {
        const Sign ratio = sign_of_ratio(old.e, fact.e);
        return ratio != Sign::Any && implies(old.sign * ratio, fact.sign);
      };
      if (!evident(fact) && std::ranges::none_of(facts_.list(), restates)) return std::nullopt;
      bring_in(fact.e);
    }
    Goal next{Facts(step.facts), goal_.target};
    std::set<std::string> integers = facts_.integers();
    std::erase_if(integers, [&](const std::string& name) { return !mentions(next, name); });
    return with({{Facts(step.facts, integers), goal_.target}});
  }

  Premises operator()(const rule::Contrapose& step) {
    std::vector<Fact> list = facts_.list();
    if (step.fact >= list.size()) return std::nullopt;
    const Fact denied = list[step.fact];
    list.erase(list.begin() + static_cast<long>(step.fact));
    list.push_back({f_, ~sign_});
    return with({{Facts(list, facts_.integers()), {denied.e, ~denied.sign}}});
  }

  Premises operator()(const rule::Change& step) {
    const std::string& name = step.variable;
    if (mentions(goal_, name) || step.term.depends_on(name) || step.meaning.depends_on(name)) return std::nullopt;
    const auto meant = [&](const Expr& e) { return substitute(e, {{name, step.meaning}}); };
    if (!evident({step.term - meant(step.image), Sign::Zero})) return std::nullopt;
    for (const Expr& e : {step.term, step.meaning, meant(step.image)}) bring_in(e);
    std::vector<Fact> list = step.about;
    for (const Fact& fact : facts_.list()) list.push_back({replace(fact.e, step.term, step.image), fact.sign});
    std::set<std::string> integers = facts_.integers();
    if (!name.empty() && algebra_.is_whole(algebra_.normal(step.meaning))) integers.insert(name);
    std::vector<Goal> goals{{Facts(list, integers), {replace(f_, step.term, step.image), sign_}}};
    for (const Fact& fact : step.about) {
      bring_in(meant(fact.e));
      goals.push_back({facts_, {meant(fact.e), fact.sign}});
    }
    return with(std::move(goals));
  }

  Premises operator()(const rule::Recall& step) {
    bring_in(step.term);
    Goal next = goal_;
    for (const Fact& fact : known_facts(step.term, algebra_)) next.facts = next.facts.with(fact);
    return with({next});
  }

  Premises operator()(const rule::Round& step) {
    bring_in(step.whole);
    return only_if(is_whole(step.whole) && evident({step.whole + 1, Sign::Positive}),
                   {given({step.whole, Sign::NonNegative})});
  }

  Premises operator()(const rule::Through& step) {
    using enum rule::Through::Map;
    if (!same(f_, step.above - step.below) || (step.map == Power && step.exponent <= 0)) return std::nullopt;
    const auto image = [&](const Expr& e) {
      return step.map == Ln ? ln(e) : step.map == Exp ? exp(e) : pow(e, step.exponent);
    };
    std::vector<Goal> goals{{facts_, {image(step.above) - image(step.below), sign_}}};
    for (const Expr& side : {step.above, step.below}) {
      bring_in(side);
      if (step.map != Exp) goals.push_back({facts_, {side, step.map == Ln ? Sign::Positive : Sign::NonNegative}});
    }
    return with(std::move(goals));
  }

  Premises operator()(const rule::Monotone& step) {
    const std::string& x = step.variable;
    const std::optional<Expr> slope = slope_in(x, step.slope);
    const Expr distance = step.direction * (Expr::symbol(x) - step.anchor);
    if (!slope || std::abs(step.direction) != 1 || step.anchor.depends_on(x) || !evident({distance, Sign::NonNegative}))
      return std::nullopt;
    bring_in(step.anchor);
    const Facts open = towards(x, step.direction, true).with({distance, Sign::Positive});
    bring_in_over(towards(x, step.direction, false).with({distance, Sign::NonNegative}), f_, x);
    bring_in_over(open, *slope, x);
    const bool gains = step.slope == Sign::Positive && evident({distance, Sign::Positive});
    const Fact start{substitute(f_, {{x, step.anchor}}), gains ? Sign::NonNegative : sign_};
    return with({{open, {step.direction * *slope, step.slope}}, {facts_, start}});
  }

  Premises operator()(const rule::FromInfinity& step) {
    const std::string& x = step.variable;
    const std::optional<Expr> slope = slope_in(x, step.slope);
    const std::optional<Expr> limit = limit_at_infinity(step.minorant, x, algebra_);
    if (!slope || !limit || !step.start.is(Kind::Number)) return std::nullopt;
    const Facts open = towards(x, -1, true);
    const Facts far = open.with({Expr::symbol(x) - step.start, Sign::NonNegative});
    bring_in_over(open, f_, x);
    bring_in_over(open, *slope, x);
    bring_in_over(far, step.minorant, x);
    return with({{open, {-*slope, step.slope}},
                 {facts_, {*limit, step.slope == Sign::Positive ? Sign::NonNegative : sign_}},
                 {far, {f_ - step.minorant, Sign::NonNegative}}});
  }

  Premises operator()(const rule::Induct& step) {
    const std::string& x = step.variable;
    const Expr n = Expr::symbol(x);
    const Fact from_base{n - step.base, Sign::NonNegative};
    if (!is_whole(n) || !is_whole(step.base) || step.base.depends_on(x) || !evident(from_base)) return std::nullopt;
    bring_in(step.base);
    const std::vector<Fact> upper = towards(x, 1, false).list();
    bring_in_over(Facts(upper, facts_.integers()).with(from_base), f_, x);
    const auto next = [&](const Fact& fact) { return Fact{substitute(fact.e, {{x, n + 1}}), fact.sign}; };
    std::vector<Fact> list;
    std::ranges::transform(upper, std::back_inserter(list), next);
    return with({{Facts(list, facts_.integers()).with(from_base).with(goal_.target), next(goal_.target)},
                 {facts_, {substitute(f_, {{x, step.base}}), sign_}}});
  }

 private:
  Premises with(std::vector<Goal> goals) const {
    goals.insert(goals.end(), side_goals_.begin(), side_goals_.end());
    return goals;
  }

  Premises only_if(bool applies, std::vector<Goal> goals) const {
    return applies ? with(std::move(goals)) : std::nullopt;
  }
  Goal given(const Fact& fact) const { return {facts_.with(fact), goal_.target}; }
  bool same(const Expr& a, const Expr& b) {
    return a == b || algebra_.is_zero(algebra_.normal(a) - algebra_.normal(b));
  }
  bool is_whole(const Expr& e) { return algebra_.is_whole(algebra_.normal(e)); }
  bool evident(const Fact& fact) {
    return implies(facts_.sign(fact.e), fact.sign) || implies(algebra_.sign(fact.e), fact.sign);
  }

  // Positive or negative if a is evidently b times something of that sign; otherwise unknown.
  Sign sign_of_ratio(const Expr& a, const Expr& b) {
    if (same(a, b)) return Sign::Positive;
    const Term above = algebra_.factor(algebra_.normal(a)), below = algebra_.factor(algebra_.normal(b));
    if (above.coefficient == 0 || below.coefficient == 0) return Sign::Any;
    const Expr ratio =
        to_expr(Term{above.coefficient / below.coefficient, above.monomial * raised(below.monomial, -1)});
    const Sign sign = algebra_.evidently_defined(ratio) ? facts_.sign(ratio) : Sign::Any;
    return sign == Sign::Positive || sign == Sign::Negative ? sign : Sign::Any;
  }

  void add_side_goals(const std::vector<Goal>& goals) {
    for (const Goal& goal : goals) {
      if (std::ranges::count(side_goals_, goal) == 0) side_goals_.push_back(goal);
    }
  }

  // Asks for `e` to be defined wherever the goal is.
  void bring_in(const Expr& e, std::vector<Expr> defined = {}) {
    defined.push_back(f_);
    for (const Fact& fact : facts_.list()) defined.push_back(fact.e);
    add_side_goals(definedness_goals(e, algebra_, defined));
  }

  // Asks for `e` to be defined on a region reached by moving x, which leaves the parts of f without x as they were.
  void bring_in_over(const Facts& region, const Expr& e, const std::string& x) {
    std::vector<Expr> defined = subterms(f_);
    std::erase_if(defined, [&](const Expr& node) { return node.depends_on(x); });
    Algebra algebra(region);
    add_side_goals(definedness_goals(e, algebra, defined));
  }

  // Where f and this derivative are both defined, f is differentiable.
  std::optional<Expr> slope_in(const std::string& x, Sign slope) const {
    return is_lower_bound(sign_) && is_lower_bound(slope) && is_continuous(f_, x) ? derivative(f_, x) : std::nullopt;
  }

  // The facts that stay true when x moves against `direction`, over the reals; strictly so, if it has `moved`.
  Facts towards(const std::string& x, int direction, bool moved) {
    std::vector<Fact> kept;
    for (const Fact& fact : facts_.list()) {
      if (!fact.e.depends_on(x)) {
        kept.push_back(fact);
        continue;
      }
      // Read with no facts, so that the fact is this line at every x.
      Algebra plain;
      const auto line =
          is_lower_bound(fact.sign) && is_polynomial(fact.e, x) ? as_line(plain.normal(fact.e), x) : std::nullopt;
      const Sign gain = line ? algebra_.sign(scaled(line->first, -direction)) : Sign::Any;
      if (implies(gain, Sign::NonNegative))
        kept.push_back({fact.e, moved && gain == Sign::Positive ? Sign::Positive : fact.sign});
    }
    std::set<std::string> integers = facts_.integers();
    integers.erase(x);
    return Facts(kept, integers);
  }

  // Then it is defined at every x, if at one.
  static bool is_polynomial(const Expr& e, const std::string& x) {
    return std::ranges::all_of(subterms(e), [&](const Expr& node) {
      return !node.depends_on(x) || node.is(Kind::Symbol) || node.is(Kind::Add) || node.is(Kind::Neg) ||
             node.is(Kind::Mul) || (node.is(Kind::Div) && !node[1].depends_on(x));
    });
  }

  const Goal& goal_;
  const Facts& facts_;
  const Expr& f_;
  Sign sign_;
  Algebra& algebra_;
  std::vector<Goal> side_goals_;
};

}  // namespace

std::optional<std::vector<Goal>> premises(const Goal& goal, const Step& step, Algebra& algebra) {
  try {
    return std::visit(Application(goal, algebra), step);
  } catch (const InputError&) {  // too large, or defined nowhere: the step is refused
    return std::nullopt;
  }
}

bool mentions(const Goal& goal, const std::string& variable) {
  return goal.facts.mentions(variable) || goal.target.e.depends_on(variable);
}

}  // namespace regret
