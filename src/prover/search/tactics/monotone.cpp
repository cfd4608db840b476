#include <algorithm>

#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/prover/kernel/known.hpp"
#include "regretcheck/prover/search/tactics/tactics.hpp"

namespace regret::tactic {
namespace {

// f = divisor * g, where g is easier to differentiate.
struct Quotient {
  Expr divisor, g;
  double cost;
};

bool is_transcendental(const Expr& atom) {
  return atom.is(Function::Ln) || atom.is(Function::Exp) || atom.is(Function::Phi) || special_of(atom) != nullptr;
}

// Dividing by what multiplies a logarithm leaves that alone, so that it dies in the derivative. Dividing by an
// exponential leaves a polynomial, which dies in the end.
std::vector<Quotient> quotients(Situation& s, const std::string& x) {
  std::vector<Quotient> all{{1, s.f, 1}};
  const auto groups = collect(s.terms, [&](const Expr& atom) { return atom.depends_on(x) && is_transcendental(atom); });
  const auto divide = [&](const Poly& coefficient, const Monomial& exponential, double cost) {
    Expr divisor = s.algebra.simplified(s.algebra.product(coefficient, {{exponential, 1}}));
    const int side = divisor.depends_on(x) ? s.side_of(divisor) : 0;
    if (side == 0) return divisor.depends_on(x) ? s.split(cost + 0.6, {to_expr(coefficient), Sign::Positive}) : void();
    divisor = s.algebra.simplify(side * divisor);
    if (std::ranges::count(all, divisor, &Quotient::divisor) > 0) return;
    std::vector<Expr> terms;
    terms.reserve(groups.size());
    const Poly inverse = s.algebra.power(scaled(coefficient, side), -1);
    for (const auto& [monomial, weight] : groups) {
      terms.push_back(s.algebra.simplified(s.algebra.product(weight, inverse)) *
                      to_expr(Term{1, monomial * raised(exponential, -1)}));
    }
    all.push_back({divisor, add(terms), cost});
  };
  constexpr std::size_t kMostGroups = 8;
  if (groups.size() > kMostGroups || (groups.size() == 1 && groups.begin()->first.empty())) return all;
  for (const auto& [monomial, coefficient] : groups) {
    Monomial exponential = monomial;
    std::erase_if(exponential, [](const auto& factor) { return !factor.first.is(Function::Exp); });
    const bool logarithmic = exponential.size() < monomial.size();
    if (!exponential.empty()) divide(constant(1), exponential, 1.05);
    divide(coefficient, exponential, logarithmic ? 0.9 : 1.3);
  }
  const auto by_power = collect(s.terms, [&](const Expr& atom) { return atom == Expr::symbol(x); });
  if (by_power.size() == 2 && by_power.begin()->first.empty()) divide(by_power.rbegin()->second, {}, 1.3);
  return all;
}

// The step applied to g, or to f itself.
void propose_for(Situation& s, const Quotient& q, double extra, const Step& step) {
  if (q.divisor == 1) return s.propose(q.cost + extra, step);
  s.propose(
      q.cost + extra,
      chain({rule::Combine{Expr::node(Kind::Mul, {q.g, q.divisor}), {{q.g, s.wanted()}, {q.divisor, Sign::Positive}}},
             step}));
}

// Terms whose limit is not plain are bounded below by their apparent limit, less something that vanishes slowly.
void from_infinity(Situation& s, const Quotient& q, const std::string& x) {
  const Expr variable = Expr::symbol(x);
  std::vector<Expr> plain, hard;
  for (const Expr& term : q.g.is(Kind::Add) ? q.g.args() : std::vector{q.g})
    (limit_at_infinity(term, x, s.algebra) ? plain : hard).push_back(term);
  const std::optional<Bound> lower = s.goal.facts.range(variable).lower;
  const Expr start = std::max(Integer(4), lower ? ceil(lower->value) : Integer(0));
  const Sign slope = s.wanted() == Sign::Positive ? Sign::Positive : Sign::NonNegative;
  const Expr rest = add(hard);
  if (hard.empty() || s.side_of(rest) > 0) propose_for(s, q, 0.2, rule::FromInfinity{x, add(plain), start, slope});
  if (hard.empty()) return;
  Expr limit = 0;
  if (rest.symbols().size() == 1) {
    const auto far = enclose(substitute(rest, {{x, pow(Expr(2), 60)}}), 2 * kSampleBits).ends();
    if (far) limit = simplest_between(far->first - Rational(1e-5), far->second + Rational(1e-5));
  }
  for (const Expr& margin : {1 / variable, 4 / sqrt(variable), 16 / pow(variable, Rational(1) / 8)}) {
    if (!s.region.violations({(rest - limit + margin) * step(variable - start), Sign::NonNegative}).empty()) continue;
    return propose_for(s, q, 0.5, rule::FromInfinity{x, add(plain) + limit - margin, start, slope});
  }
}

void from_end(Situation& s, const Quotient& q, const std::string& x, const End& end) {
  const Expr start = substitute(q.g, {{x, end.value}});
  const auto& values = s.region.values(start);
  if (std::ranges::none_of(values, &Ball::is_finite) && end.strict) {
    // No value at the end: send the end to infinity.
    const std::string name = fresh_name(s.goal, "u");
    const Expr u = Expr::symbol(name);
    if (q.divisor == 1)
      s.propose(0.8, change_of_variable(x, end.value + end.side / u, name, end.side / (Expr::symbol(x) - end.value),
                                        {{u, Sign::Positive}}));
    return;
  }
  const bool slack =
      std::ranges::all_of(values, [](const Ball& value) { return !value.is_finite() || value.sign() == 1; });
  const bool must_gain = s.wanted() == Sign::Positive && !slack;
  if (must_gain && !end.strict) return s.split(0.3, {end.side * (Expr::symbol(x) - end.value), Sign::Positive});
  const bool touches = (s.region.seen(start) & Sign::NonZero) == Sign::None;
  propose_for(s, q, touches ? -0.8 : -0.3,
              rule::Monotone{x, end.value, end.side, must_gain ? Sign::Positive : Sign::NonNegative});
}

void follow_slope(Situation& s, const Quotient& q, const std::string& x) {
  const std::optional<Expr> slope = derivative(q.g, x);
  if (!slope) return;
  const int side = s.side_of(*slope);
  if (side == 0) {
    s.obstacles.push_back({&s.region, {*slope, Sign::NonNegative}});
    s.obstacles.push_back({&s.region, {*slope, Sign::NonPositive}});
    if (q.divisor == 1 && as_line(s.terms, x)) s.split(0.2, {*slope, Sign::NonNegative});
    return;
  }
  const std::vector<End> ends = s.region.ends(x, side);
  for (const End& end : ends) from_end(s, q, x, end);
  if (ends.size() > 1) s.split(1, {ends[0].value - ends[1].value, Sign::NonNegative});
  if (side > 0 || !ends.empty()) return;
  from_infinity(s, q, x);
  const std::string name = fresh_name(s.goal, "u");
  const Expr u = Expr::symbol(name), variable = Expr::symbol(x);
  if (s.goal.facts.sign(variable) == Sign::Positive) {
    if (q.divisor == 1) s.propose(0.6, change_of_variable(x, 1 / u, name, 1 / variable, {{u, Sign::Positive}}));
  } else {
    s.split(0.8, {variable - 1, Sign::NonNegative});
  }
}

}  // namespace

void monotone(Situation& s) {
  if (s.wanted() == Sign::NonZero) return;
  for (const std::string& x : s.f.symbols()) {
    if (!is_continuous(s.f, x)) continue;
    for (const Quotient& q : quotients(s, x)) if_possible([&] { follow_slope(s, q, x); });
  }
}

}  // namespace regret::tactic
