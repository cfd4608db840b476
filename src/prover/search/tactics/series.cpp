// A sum gives way to an estimate that induction can carry, and a classical bound takes the place of its term.
#include <algorithm>

#include "regretcheck/prover/kernel/known.hpp"
#include "regretcheck/prover/search/tactics/tactics.hpp"
#include "regretcheck/prover/search/tactics/totals.hpp"

namespace regret::tactic {
namespace {

// What multiplies the atom, if `p` is linear in it.
std::optional<Expr> weight_of(const Expr& atom, const Poly& p, Algebra& algebra) {
  auto groups = collect(p, [&](const Expr& other) { return other == atom; });
  groups.erase(Monomial{});
  if (groups.size() != 1 || groups.begin()->first != Monomial{{atom, 1}}) return std::nullopt;
  return algebra.simplified(groups.begin()->second);
}

// The estimate is the first terms as they are, and after them the growth of a total.
class Series {
 public:
  Series(Situation& s, const Expr& sum, const Expr& weight)
      : s_(s), sum_(sum), side_(-s.side_of(weight)), weight_(s.algebra.simplify(-side_ * weight)) {}

  void propose() {
    const std::size_t before = s_.proposals.size();
    propose_estimates();
    if (s_.proposals.size() == before && !term_.is_zero()) propose_longest();
  }

 private:
  static constexpr int kMostKept = 64;

  void propose_estimates() {
    const auto inside = s_.algebra.inside(sum_, false);
    if (side_ == 0 || !inside) return;
    Algebra algebra(inside->first);
    const std::string& t = inside->second.name();
    const Poly body = algebra.normal(inside->second[2]);
    term_ = substitute(sum_[2].contains(Kind::Sum) ? to_expr(body) : inside->second[2], {{t, Expr::symbol(k_)}});
    const Expr k = Expr::symbol(k_);
    const auto in_k = [&](const Expr& e) { return substitute(e, {{t, k}}); };
    if (const auto total = exact_total(body, t, algebra)) propose(in_k(*total), -0.5);
    const auto by_power = collect(body, [&](const Expr& atom) { return atom.depends_on(t); });
    const auto squares = by_power.find({{Expr::symbol(t), -2}});
    if (squares != by_power.end() && s_.f.contains(Kind::Pi) && sum_ != inverse_squares(sum_[1]))
      propose(to_expr(squares->second) * inverse_squares(k), -0.5);
    const std::optional<Expr> primitive = rough_total(body, t, algebra);
    if (!primitive) return;
    for (const Rational& shift : {Rational(0), Rational(1), Rational(1) / 2})
      propose(at(in_k(*primitive), k + shift), 0.2, shift);
    propose(in_k(*primitive) + term_ / 2, 0.6);  // the trapezoid rule
  }

  Expr at(const Expr& e, const Expr& index) const { return substitute(e, {{k_, index}}); }

  // Whether `e` is negative at no sample at which the sum has the term `index`.
  bool holds_from(const Expr& index, const Expr& e) {
    return s_.region.violations({e * step(sum_[1] - index), Sign::NonNegative}).empty();
  }

  // A long sum whose terms have one sign is bounded by the longest in the region, which is a number.
  void propose_longest() {
    constexpr int kLong = 1000;
    const Expr &last = sum_[1], k = Expr::symbol(k_);
    const std::optional<Bound> most = s_.goal.facts.range(last).upper;
    if (!most || most->value <= kLong || last.is_closed()) return;
    const Expr end = floor(most->value), longest = sum_.with({sum_[0], end, sum_[2]});
    if (!longest.is_closed()) return;
    const Expr gap = side_ * (sum_.with({sum_[0], k, sum_[2]}) - sum_);
    s_.propose(-0.5, estimated(replace(s_.f, sum_, longest), at(gap, end),
                               by_induction(gap, side_ * at(term_, k + 1), last, end, {})));
  }

  Plan estimated(const Expr& rest, const Expr& gap, Plan for_gap) const {
    return {rule::Combine{Expr::node(Kind::Add, {rest, Expr::node(Kind::Mul, {weight_, gap})}),
                          {{rest, s_.wanted()}, {gap, Sign::NonNegative}, {weight_, Sign::NonNegative}}},
            {{}, std::move(for_gap)}};
  }

  // The normal form of many irrational terms is huge, so a number just beyond them stands in.
  Expr offset(const Expr& exact, int kept) {
    const auto ends = kept > 2 && exact.is_closed() ? enclose(exact, kSampleBits).ends() : std::nullopt;
    if (!ends) return s_.algebra.simplify(exact);
    const Rational margin(side_ * 1e-9);
    return simplest_between(ends->first + margin, ends->first + 2 * margin);
  }

  // With as few terms kept as will do. `shift` is given if the total is an integral up to the index plus so much.
  void propose(const Expr& total, double cost, const std::optional<Rational>& shift = {}) {
    const Expr &last = sum_[1], k = Expr::symbol(k_);
    const Expr gain = side_ * (at(total, k + 1) - total - at(term_, k + 1));
    if (!holds_from(sum_[0] + kMostKept, at(gain, last - 1))) return;
    for (const int kept : {0, 1, 2, 4, 8, 16, 32, kMostKept}) {
      const Expr first = s_.algebra.simplify(sum_[0] + (kept - 1));
      if (kept > 2 && !first.is_closed()) return;
      if (!s_.algebra.evidently_defined(at(total, first))) continue;
      const Expr start = offset(sum_.with({sum_[0], first, sum_[2]}) - at(total, first), kept);
      const Expr gap = side_ * (total + start - sum_.with({sum_[0], k, sum_[2]}));
      const Expr rest = s_.algebra.simplify(replace(s_.f, sum_, at(total, last) + start));
      const Expr least_gain = min(at(gain, first), at(gain, last - 1));
      if (kept == kMostKept) s_.omens.push_back({rest * step(last - first), Sign::NonNegative});
      if (!holds_from(first + 1, least_gain) || !holds_from(first, rest)) continue;
      if (!implies(s_.algebra.sign(last - first), Sign::NonNegative))
        return s_.split(0, {last - first, Sign::NonNegative});
      const auto plan = [&](const std::vector<Step>& for_gain) {
        return estimated(rest, at(gap, last), by_induction(gap, gain, first, last, for_gain));
      };
      s_.propose(cost, plan({}));
      if (shift) s_.propose(cost - 0.1, plan(by_widening(total, gain, *shift)));
      return;
    }
  }

  // On a new upper limit, since the old one may be a compound, or occur in the terms.
  Plan by_induction(const Expr& gap, const Expr& gain, const Expr& first, const Expr& last,
                    std::vector<Step> for_gain) const {
    const Expr k = Expr::symbol(k_);
    std::vector<Fact> facts = s_.goal.facts.list();
    std::erase_if(facts, [](const Fact& fact) { return fact.e.contains(Kind::Sum); });
    facts.insert(facts.end(), {{k - first, Sign::NonNegative}, {last - (k + 1), Sign::NonNegative}});
    for_gain.insert(for_gain.begin(), {rule::Combine{Expr::node(Kind::Add, {gap, gain}), {{gain, Sign::NonNegative}}},
                                       rule::Restate{facts}});
    const Goal base{{}, {at(gap, first), Sign::NonNegative}};
    const bool is_numeric = base.target.e.is_closed() && search_boxes(base, 1).proved;
    return {rule::Change{at(gap, last), gap, k_, last, {{k - first, Sign::NonNegative}, {last - k, Sign::NonNegative}}},
            {{rule::Induct{k_, first}, {chain(for_gain), is_numeric ? Plan{rule::Enclose{1}} : Plan()}}}};
  }

  // A term against the integral over a width h around it: their difference grows with h, by the terms' own shape.
  std::vector<Step> by_widening(const Expr& total, const Expr& gain, const Rational& shift) const {
    const std::string name = fresh_name(s_.goal, "h");
    const Expr h = Expr::symbol(name), centre = Expr::symbol(k_) + (1 - shift);
    const Expr widened = side_ * (at(total, centre + shift * h) - at(total, centre - (1 - shift) * h) -
                                  h * at(term_, Expr::symbol(k_) + 1));
    return {rule::Change{gain, widened, name, 1, {{h, Sign::NonNegative}, {1 - h, Sign::NonNegative}}},
            rule::Monotone{name, 0, 1, Sign::NonNegative}};
  }

  Situation& s_;
  const Expr& sum_;
  int side_;  ///< 1 if the sum needs an upper bound, and -1 if a lower
  Expr weight_;
  Expr term_;  ///< the k-th, with inner sums in closed form
  std::string k_ = fresh_name(s_.goal, sum_.name() == "k" ? "j" : "k");
};

}  // namespace

void series(Situation& s) {
  if (s.wanted() == Sign::NonZero) return;
  for (const Expr& atom : atoms_of(s.terms)) {
    // Under an induction, the hypothesis speaks for the sum.
    const auto speaks = [&](const Fact& fact) { return std::ranges::count(subterms(fact.e), atom) > 0; };
    if (!atom.is(Kind::Sum) || std::ranges::any_of(s.goal.facts.list(), speaks)) continue;
    if (const auto weight = weight_of(atom, s.terms, s.algebra))
      if_possible([&] { Series(s, atom, *weight).propose(); });
  }
}

void known_bounds(Situation& s) {
  if (s.wanted() == Sign::NonZero) return;
  std::vector<Step> steps;
  std::vector<Expr> multiples;
  std::vector<Fact> weights;
  for (const Expr& atom : atoms_of(s.terms)) {
    const bool is_log_factorial = atom.is(Function::Ln) && atom[0].is(Function::Factorial) && !atom.is_closed();
    const auto weight = is_log_factorial || atom.is(Kind::Sum) ? weight_of(atom, s.terms, s.algebra) : std::nullopt;
    const Expr& term = is_log_factorial ? atom[0] : atom;
    for (const Fact& fact : weight ? known_facts(term, s.algebra) : std::vector<Fact>()) {
      const Expr multiple =
          s.algebra.simplify(*weight / weight_of(atom, s.algebra.normal(fact.e), s.algebra).value_or(1));
      if (s.side_of(multiple) <= 0) continue;
      steps.emplace_back(rule::Recall{term});
      multiples.push_back(Expr::node(Kind::Mul, {multiple, fact.e}));
      weights.push_back({multiple, s.wanted()});
    }
  }
  if (steps.empty()) return;
  const Expr rest = s.algebra.simplify(s.f - add(multiples));
  multiples.push_back(rest);
  weights.insert(weights.begin(), {rest, Sign::NonNegative});
  steps.insert(steps.end(),
               {rule::Combine{Expr::node(Kind::Add, multiples), weights}, rule::Restate{s.goal.facts.list()}});
  s.propose(0, chain(steps));
}

}  // namespace regret::tactic
