// Derivatives and continuity, each by one proof term that follows the expression.
#include <fmt/format.h>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/proof/context.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret::coq {
namespace {

// The prelude has two lemmas of each name, such as derivative_times and continuous_times.
class Follower {
 public:
  struct Part {
    std::string term;
    Expr slope;  ///< as the lemmas write it
  };

  Follower(Context& context, std::string x, const Expr& point, bool slopes)
      : context_(context), x_(std::move(x)), slopes_(slopes), terms_{point} {}

  Part follow(const Expr& e) {
    if (!e.depends_on(x_)) {
      terms_.push_back(e);
      return {use("constant", fmt::format("@{} @0", terms_.size() - 1)), 0};
    }
    if (e.is(Kind::Symbol)) return {use("variable", "@0"), 1};
    if (e.is(Kind::Div)) return follow(times(e[0], inverse(e[1])));
    if (e.is(Kind::Add) || e.is(Kind::Mul)) return chain(e);
    if (is_plain_power(e) && e[1].number() < -1) return follow(raise(inverse(e[0]), -e[1]));
    const bool smooth = e.is(Kind::Neg) || (e.is(Kind::Pow) && !e[1].depends_on(x_)) || e.is(Function::Ln) ||
                        e.is(Function::Exp) || e.is(Function::Sqrt) || e.is(Function::Phi);
    if (!smooth && !slopes_ && switch_of(e) && !e.is(Function::Step)) return {kinked(e)};
    if (!smooth) throw Undecided(fmt::format("found no proof for Coq that {} is continuous", excerpt(e)));
    const Part u = follow(e[0]);
    if (e.is(Kind::Neg)) return {use("opposite", u.term), opposite(u.slope)};
    const auto [name, conditions, outer] = e.is(Kind::Pow) ? power(e) : function(e);
    return {use(name, conditions.empty() ? u.term : u.term + " " + conditions), times(outer, u.slope)};
  }

  Lemma conclude(const Formula& states, const Part& whole) const {
    // Typed on its own first, the term needs no guess at a function.
    return applied(states, fmt::format("let proof := {} in proof", whole.term), from_, terms_);
  }

 private:
  struct Outer {
    std::string name, conditions;
    Expr slope;
  };

  std::string use(const std::string& name, const std::string& arguments) const {
    return fmt::format("({}_{} {})", slopes_ ? "derivative" : "continuous", name, arguments);
  }

  std::string premise(const Lemma& lemma) {
    from_.push_back(lemma);
    return fmt::format("${}", from_.size() - 1);
  }
  std::string has(const Expr& e, Sign sign) {
    return premise(require(context_, {replaced(e, {{Expr::symbol(x_), terms_[0]}}), sign}));
  }

  Part chain(const Expr& e) {
    Part total = follow(e[0]);
    Expr front = e[0];
    for (std::size_t i = 1; i < e.args().size(); ++i) {
      const Part next = follow(e[i]);
      total = {
          use(e.is(Kind::Add) ? "plus" : "times", total.term + " " + next.term),
          e.is(Kind::Add) ? plus(total.slope, next.slope) : plus(times(total.slope, e[i]), times(front, next.slope))};
      front = e.with({front, e[i]});
    }
    return total;
  }

  std::string kinked(const Expr& e) {
    if (e.is(Function::Abs)) return use("abs", follow(e[0]).term);
    const std::string first = follow(e[0]).term;
    return use(e.is(Function::Min) ? "min" : "max", first + " " + follow(e[1]).term);
  }

  Outer power(const Expr& e) {
    const Expr& u = e[0];
    if (e[1] == Expr(-1)) return {"inverse", has(u, Sign::NonZero), opposite(raise(inverse(u), 2))};
    if (is_plain_power(e))
      return {"pow " + to_string(e[1].number()), "", times(e[1], raise(u, std::max(e[1].number() - 1, Rational(0))))};
    terms_.push_back(e[1]);
    const std::string exponent = fmt::format(" @{}", terms_.size() - 1);
    const bool root = e[1].is(Kind::Number) && e[1].number() > 0 && !is_integer(e[1].number());
    if (slopes_ || !root) return {"power" + exponent, has(u, Sign::Positive), times(e[1], over(e, u))};
    const std::string base = has(u, Sign::NonNegative);
    return {"root" + exponent,
            base + " " + has(minus(e[1], floor(e[1])), Sign::Positive) + " " + has(e[1], Sign::Positive)};
  }

  Outer function(const Expr& e) {
    const Expr& u = e[0];
    const std::string name(primitive(e.function()).name);
    if (e.is(Function::Ln)) return {name, has(u, Sign::Positive), inverse(u)};
    if (e.is(Function::Sqrt)) return {name, has(u, slopes_ ? Sign::Positive : Sign::NonNegative), inverse(times(2, e))};
    return {name, "", e.is(Function::Exp) ? e : density(u)};
  }

  Context& context_;
  std::string x_;
  bool slopes_;
  std::vector<Expr> terms_;  ///< the point comes first
  std::vector<Lemma> from_;
};

}  // namespace

Expr density(const Expr& u) { return over(exp(over(opposite(raise(u, 2)), 2)), sqrt(times(2, Expr::pi()))); }

Lemma differentiable(Context& context, const Expr& f, const std::string& x, const Expr& slope) {
  const auto states = [&](const Expr& d) { return Formula::predicate("derivable_pt_lim", {f, Expr::symbol(x), d}, x); };
  Follower follower(context, x, Expr::symbol(x), true);
  const Follower::Part whole = follower.follow(f);
  return applied(states(slope), "derivative_equal",
                 {follower.conclude(states(whole.slope), whole), equal(context, whole.slope, slope)});
}

Lemma continuous(Context& context, const Expr& f, const std::string& x, const Expr& point) {
  Follower follower(context, x, point, false);
  const Follower::Part whole = follower.follow(f);
  return follower.conclude(Formula::predicate("continuity_pt", {f, point}, x), whole);
}

}  // namespace regret::coq
