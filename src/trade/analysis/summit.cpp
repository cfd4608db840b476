// The edges are maximised as curves. Branch and bound then shows that the inside is no higher, or encloses its top, in
// which case a simple point near the top is guessed and the prover is asked whether its value is the greatest.
#include "regretcheck/trade/analysis/summit.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "regretcheck/algebra/linear.hpp"
#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/kinks.hpp"
#include "regretcheck/prover/prove.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/analysis/integrate.hpp"
#include "regretcheck/trade/analysis/peaks.hpp"

namespace regret::trade {
namespace {

Real greatest_along(const Expr& f, const std::string& x, const Range& range) {
  const Expr formula = substitute(f, {{x, Expr::symbol(kPrice)}});
  std::optional<Real> top;
  for (Arc arc : cut_at_kinks(Arc{range.from, range.to, formula})) {  // one by one, since a density may jump
    const Expr plain = simplify(arc.formula, within({}, kPrice, {arc.from, arc.to}));
    if (plain.is_closed() || !slope_of(arc.formula, kPrice)) arc.formula = plain;
    const Real next = maximum({arc}).value;
    top = top ? max(*top, next) : next;
  }
  return *top;
}

std::optional<Real> summit_of_product(const Expr& f, const Range& seller, const Range& buyer) {
  const Factors factors = factors_of(f);
  if (factors.mixed != 1) return std::nullopt;
  const auto extremes = [](const Expr& factor, const char* x, const Range& range) {
    return std::pair(-greatest_along(-factor, x, range), greatest_along(factor, x, range));
  };
  const auto [least_s, most_s] = extremes(factors.constant * factors.seller, kSeller, seller);
  const auto [least_b, most_b] = extremes(factors.buyer, kBuyer, buyer);
  return max(max(most_s * most_b, least_s * least_b), max(most_s * least_b, least_s * most_b));
}

using Patch = std::array<Interval, 2>;

struct Inside {
  Interval top;  ///< of the whole rectangle
  Patch best;
};

// Empty if no point inside is as high as the edges.
std::optional<Inside> search_inside(const Expr& f, const Range& seller, const Range& buyer, const Real& edges,
                                    long bits) {
  constexpr std::size_t kMostPatches = 4096;
  Evaluator<Interval> at({kSeller, kBuyer}, bits + 16);
  const std::size_t value = at.add(f);
  std::vector<std::size_t> slopes;
  const auto by_seller = slope_of(f, kSeller), by_buyer = slope_of(f, kBuyer);
  if (by_seller && by_buyer) slopes = {at.add(*by_seller), at.add(*by_buyer)};
  const auto span = [&](const Range& x) {
    return hull(Interval(enclose(x.from, bits + 16)), Interval(enclose(x.to, bits + 16)));
  };
  const Interval on_edges(edges.ball(bits + 16));
  std::vector<Patch> open{{span(seller), span(buyer)}};
  Inside found{on_edges, open[0]};
  for (long level = 0; level < bits && open.size() < kMostPatches; ++level) {
    Float ceiling = on_edges.hi, best = Float::infinity(-1);
    for (const Patch& patch : std::exchange(open, {})) {
      Patch centre;
      for (const int i : {0, 1}) {
        const Float middle =
            Interval((patch[i].lo.ball(bits + 16) + patch[i].hi.ball(bits + 16)) / Ball(2, bits + 16)).lo;
        centre[i] = {middle, middle, bits + 16};
      }
      at.move_to(centre);
      const Interval middle = at[value];
      if (best < middle.lo) std::tie(best, found.best) = std::tie(middle.lo, patch);
      found.top.lo = std::max(found.top.lo, middle.lo);
      at.move_to(patch);
      Interval reach = slopes.empty() ? at[value] : middle;
      bool monotone = false;
      for (std::size_t i = 0; i < slopes.size(); ++i) {
        monotone = monotone || at[slopes[i]].lo.sign() > 0 || at[slopes[i]].hi.sign() < 0;
        reach = reach + at[slopes[i]] * (patch[i] - centre[i]);
      }
      const Float most = std::min(reach.hi, at[value].hi);
      if (monotone || most < found.top.lo) continue;
      ceiling = std::max(ceiling, most);
      for (const int quarter : {0, 1, 2, 3}) {
        Patch part = patch;
        for (const int i : {0, 1}) ((quarter >> i) % 2 == 0 ? part[i].lo : part[i].hi) = centre[i].lo;
        open.push_back(part);
      }
    }
    if (open.empty()) return std::nullopt;
    found.top.hi = ceiling;
    if (found.top.ball().accurate_bits() >= bits - 8) break;
  }
  return found;
}

Expr simple_point_near(const Interval& x, const Range& range) {
  const Rational lo = x.lo.rational().value(), hi = x.hi.rational().value(), margin = 2 * (hi - lo);
  return max(range.from, min(range.to, Expr(simplest_between(lo - margin, hi + margin))));
}

// Where 0^x is defined it is step(-x), whose jump the rest of this file can see.
Expr without_powers_of_zero(const Expr& f) {
  for (const Expr& node : subterms(f)) {
    if (node.is(Kind::Pow) && !node[1].is_closed() && simplify(node[0]).is_zero())
      return without_powers_of_zero(replace(f, node, step(-node[1])));
  }
  return f;
}

// Equal to f except on lines, and with each of its values a limit of values that it takes on sets with an area.
Expr without_thin_values(Expr f, const Range& seller, const Range& buyer) {
  const auto reaches_above_zero = [&](const Expr& line) {
    const auto at = [&](const Expr& s, const Expr& b) {
      return order(substitute(line, {{kSeller, s}, {kBuyer, b}}), 0) > 0;
    };
    return at(seller.from, buyer.from) || at(seller.from, buyer.to) || at(seller.to, buyer.from) ||
           at(seller.to, buyer.to);
  };
  const auto is_affine = [](const Expr& e) {
    return std::ranges::all_of(linearize(e).terms,
                               [](const auto& term) { return term.first.is(Kind::Symbol) || term.first.is_closed(); });
  };
  const Facts inside = within(within({}, kSeller, seller), kBuyer, buyer);
  const auto has_positive_part = [&](const Expr& power) {
    return inside.sign(power[0]) == Sign::Positive || inside.sign(power[1]) == Sign::Positive;
  };
  std::optional<Expr> kept;
  for (const Expr& node : subterms(f)) {
    if (node.is_closed() || !(may_jump(node, kSeller, has_positive_part) || may_jump(node, kBuyer, has_positive_part)))
      continue;
    const Expr line = simplify(node[0]);
    const bool is_straight = node.is(Function::Step) && !line.is_closed() && is_affine(line);
    const Expr ratio = is_straight && kept ? simplify(line / *kept) : line;
    if (is_straight && !reaches_above_zero(line)) {
      f = replace(f, node, 0);
    } else if (is_straight && !kept) {
      kept = node[0];
    } else if (is_straight && ratio.is_closed()) {
      f = replace(f, node, order(ratio, 0) > 0 ? step(*kept) : 1 - step(*kept));
    } else {
      throw Undecided("cannot maximise a density that jumps along a curve, or along two lines in one rectangle");
    }
  }
  return f;
}

}  // namespace

Claim throughout(const Range& seller, const Range& buyer, const Cond& conclusion) {
  return {.binders = {{kSeller, false, seller.from, seller.to}, {kBuyer, false, buyer.from, buyer.to}},
          .conclusion = conclusion};
}

Real summit(const Expr& density, const Range& seller, const Range& buyer) {
  constexpr double kProofSeconds = 3;
  if (const Expr f = without_powers_of_zero(density); f != density) return summit(f, seller, buyer);
  if (!density.depends_on(kBuyer)) return density.is_closed() ? density : greatest_along(density, kSeller, seller);
  if (!density.depends_on(kSeller)) return greatest_along(density, kBuyer, buyer);
  if (const Factors factors = factors_of(density);
      factors.constant != 1 && try_compare(factors.constant, Expr()) == 1) {
    return Real(factors.constant) * summit(multiply({factors.seller, factors.buyer, factors.mixed}), seller, buyer);
  }
  if (const auto top = summit_of_product(density, seller, buyer)) return *top;
  const Expr f = without_thin_values(expand(density), seller, buyer);
  if (f != expand(density)) return summit(f, seller, buyer);
  const auto across = [&](const char* fixed, const Expr& at) {
    return summit(substitute(f, {{fixed, at}}), seller, buyer);
  };
  Real edges = max(max(across(kSeller, seller.from), across(kSeller, seller.to)),
                   max(across(kBuyer, buyer.from), across(kBuyer, buyer.to)));
  const std::optional<Inside> inside = search_inside(f, seller, buyer, edges, 64);
  if (!inside) return edges;
  const Bindings point{{kSeller, simple_point_near(inside->best[0], seller)},
                       {kBuyer, simple_point_near(inside->best[1], buyer)}};
  Real guess = max(edges, Real(substitute(f, point)));
  if (guess.expr() && !(Interval(guess.ball(128)).hi < inside->top.lo)) {
    const Cond bounded = Cond::compare(f, Relation::LessEqual, simplify(*guess.expr()));
    if (prove(throughout(seller, buyer, bounded), kProofSeconds).verdict == Verdict::Proved) return guess;
  }
  return Real([=](long bits) {
    const std::optional<Inside> top = search_inside(f, seller, buyer, edges, bits);
    return top ? top->top.ball() : edges.ball(bits);
  });
}

}  // namespace regret::trade
