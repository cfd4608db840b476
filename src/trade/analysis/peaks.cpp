// A polynomial's critical points are found exactly. Any other formula's are isolated by bisection, which drops a
// stretch where the formula is monotone, convex or too low, and narrowed by the interval Newton method.
#include "regretcheck/trade/analysis/peaks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/algebra/simplify.hpp"
#include "regretcheck/exact/roots.hpp"
#include "regretcheck/expr/box.hpp"
#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/kinks.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/analysis/polynomials.hpp"

namespace regret::trade {
namespace {

constexpr long kSearchBits = 64;
constexpr int kQuickLevels = 5, kAllLevels = 24;

// A formula and its first two derivatives, enclosed over stretches of p.
class Shape {
 public:
  Shape(const std::vector<Expr>& derivatives, long bits) : bits_(bits), evaluator_({kPrice}, bits) {
    for (const Expr& e : derivatives) handles_.push_back(evaluator_.add(e));
  }

  Interval span(const Bounds& p) const { return hull(Interval(p.lo, bits_), Interval(p.hi, bits_)); }
  Interval derivative(std::size_t n, const Bounds& p) {
    if (n >= handles_.size()) return Interval::unknown(bits_);
    evaluator_.move_to(std::vector{span(p)});
    return evaluator_[handles_[n]];
  }

 private:
  long bits_;
  Evaluator<Interval> evaluator_;
  std::vector<std::size_t> handles_;
};

bool excludes_zero(const Interval& x) { return x.lo.sign() > 0 || x.hi.sign() < 0; }

Bounds centre_of(const Bounds& p) { return {(p.lo + p.hi) / 2, (p.lo + p.hi) / 2}; }

void push_halves(const Bounds& p, std::vector<Bounds>& stretches) {
  stretches.push_back({p.lo, centre_of(p).lo});
  stretches.push_back({centre_of(p).lo, p.hi});
}

// Separate stretches that hold every local maximum that reaches `to_beat`.
std::vector<Bounds> isolate_peaks(const std::vector<Expr>& derivatives, const Bounds& whole, Float to_beat,
                                  int levels) {
  constexpr std::size_t kMostStretches = 2000;
  // A value may be a double integral where a slope is a single one, so slopes are given the first chance.
  const int first_level_with_values = derivatives[0].contains(Kind::Integral) ? 10 : 0;
  Shape shape(derivatives, kSearchBits);
  std::vector<Bounds> open{whole}, kept;
  for (int level = 0; level < levels && open.size() < kMostStretches; ++level) {
    for (const Bounds& p : std::exchange(open, {})) {
      const Interval slope = shape.derivative(1, p);
      if (excludes_zero(slope)) continue;
      if (level >= first_level_with_values) {
        const Interval middle = shape.derivative(0, centre_of(p));
        const Float most = (middle + slope * (shape.span(p) - shape.span(centre_of(p)))).hi;
        to_beat = std::max(to_beat, middle.lo);
        if ((most.is_finite() ? most : shape.derivative(0, p).hi) < to_beat) continue;
      }
      const Interval bend = shape.derivative(2, p);
      if (bend.hi.sign() < 0) kept.push_back(p);
      if (!excludes_zero(bend)) push_halves(p, open);
    }
  }
  kept.insert(kept.end(), open.begin(), open.end());
  std::ranges::sort(kept, {}, &Bounds::lo);
  std::vector<Bounds> merged;
  for (const Bounds& p : kept) {
    if (merged.empty() || merged.back().hi != p.lo) merged.push_back(p);
    merged.back().hi = p.hi;
  }
  return merged;
}

// The part of a stretch that may hold a critical point, if any, narrowed towards a width of 2^-bits.
std::optional<Bounds> narrowed(const std::vector<Expr>& derivatives, const Bounds& whole, long bits) {
  constexpr std::size_t kMostStretches = 200;
  const Rational tolerance = Rational(1) / pow(Integer(2), static_cast<unsigned>(bits));
  Shape shape(derivatives, bits + 32);
  std::vector<Bounds> open{whole};
  while (!open.empty() && open.size() < kMostStretches && open.back().hi - open.front().lo > tolerance) {
    for (Bounds p : std::exchange(open, {})) {
      if (const Interval bend = shape.derivative(2, p); excludes_zero(bend)) {
        const Interval step = shape.span(centre_of(p)) - shape.derivative(1, centre_of(p)) / bend;
        p = {std::max(p.lo, step.lo.rational().value_or(p.lo)), std::min(p.hi, step.hi.rational().value_or(p.hi))};
      }
      if (p.lo <= p.hi && !excludes_zero(shape.derivative(1, p))) push_halves(p, open);
    }
  }
  return open.empty() ? std::nullopt : std::optional(Bounds{open.front().lo, open.back().hi});
}

std::vector<Real> numeric_peaks(const std::vector<Expr>& derivatives, const std::vector<Bounds>& stretches) {
  std::vector<Real> points;
  for (const Bounds& stretch : stretches) {
    const std::optional<Bounds> p = narrowed(derivatives, stretch, kSearchBits);
    if (!p) continue;
    const Expr guess = simplest_between(p->lo, p->hi);
    const bool unique = excludes_zero(Shape(derivatives, kSearchBits).derivative(2, *p));
    if (unique && simplify(substitute(derivatives[1], {{kPrice, guess}})).is_zero()) {
      points.emplace_back(guess);
      continue;
    }
    points.emplace_back([derivatives, p](long bits) {
      const Bounds narrow = narrowed(derivatives, *p, bits).value_or(*p);
      return hull(Ball(narrow.lo, bits), Ball(narrow.hi, bits));
    });
  }
  return points;
}

// The real roots of x^2 + linear x + constant.
std::vector<Real> quadratic_roots(const Expr& constant, const Expr& linear) {
  const Expr discriminant = simplify(linear * linear - 4 * constant);
  if (order(discriminant, 0) < 0) return {};
  if (discriminant.is_zero()) return {simplify(-linear / 2)};
  return {simplify((-linear - sqrt(discriminant)) / 2), simplify((-linear + sqrt(discriminant)) / 2)};
}

Real as_real(const RealRoot& root) {
  const std::vector<Rational>& c = root.polynomial;
  const long degree = static_cast<long>(c.size()) - 1;
  if (degree == 1) return Expr(-c[0] / c[1]);
  if (degree == 2) {
    const std::vector<Real> both = quadratic_roots(c[0] / c[2], c[1] / c[2]);
    return order(*both[0].expr(), root.lo) > 0 ? both[0] : both[1];
  }
  if (root.lo >= 0 && c[0] != 0 && std::count(c.begin(), c.end(), 0) == degree - 1)
    return pow(Expr(-c[0] / c.back()), Rational(1, degree));
  return Real([root](long bits) { return root.ball(bits); });
}

std::vector<Real> roots_in_order(const std::vector<Rational>& coefficients, const Bounds& whole) {
  std::vector<Real> points;
  for (const RealRoot& root : real_roots(coefficients, whole.lo, whole.hi)) points.push_back(as_real(root));
  std::ranges::stable_sort(points, [](const Real& x, const Real& y) { return try_compare(x, y) == -1; });
  return points;
}

// On a long formula the algebra costs more than it is likely to find.
bool is_short(const Expr& e) { return e.size() < 500; }

bool has_root(const Expr& e) {
  return std::ranges::any_of(subterms(e), [](const Expr& node) {
    const bool fractional = node.is(Kind::Pow) && !(node[1].is(Kind::Number) && is_integer(node[1].number()));
    return !node.is_closed() && (fractional || node.is(Function::Sqrt));
  });
}

// Empty unless the slope is a polynomial: a multiple of a rational one, or of degree at most 2.
std::optional<std::vector<Real>> exact_critical_points(const Expr& slope, const Bounds& whole) {
  if (const std::optional<Polynomial> f = as_polynomial(slope, kPrice)) {
    std::vector<Rational> rational;
    for (long k = 0; k <= f->degree(); ++k) rational.push_back((*f)[k]);
    return roots_in_order(rational, whole);
  }
  const auto is_call = [](const Expr& node) { return node.is(Kind::Call) && !node.is_closed(); };
  if (!is_short(slope) && std::ranges::any_of(subterms(slope), is_call)) return std::nullopt;
  std::optional<std::vector<Expr>> monic = coefficients(slope, kPrice);
  if (!monic || slope.contains(Kind::Integral)) return std::nullopt;
  if (monic->size() == 1) return std::vector<Real>();
  if (order(monic->back(), 0) == 0) return std::nullopt;
  std::vector<Rational> rational;
  for (Expr& coefficient : *monic) {
    coefficient = simplify(coefficient / monic->back());
    if (coefficient.is(Kind::Number)) rational.push_back(coefficient.number());
  }
  if (rational.size() < monic->size()) {
    if (monic->size() > 3) return std::nullopt;
    return monic->size() == 2 ? std::vector<Real>{-(*monic)[0]} : quadratic_roots((*monic)[0], (*monic)[1]);
  }
  return roots_in_order(rational, whole);
}

}  // namespace

std::optional<Expr> slope_of(const Expr& e, const std::string& x) {
  // Any other power that meets 0^0 has an unbounded slope there, which is how its jump shows.
  const auto has_a_base = [](const Expr& power) { return !power[0].is_zero(); };
  Expr outer = e;
  std::vector<std::pair<std::string, Expr>> integrals;  // each stands in `outer` as a variable
  std::vector<Expr> nodes = subterms(e);
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    if (!node->depends_on(x)) continue;
    if (!node->is(Kind::Integral) && may_jump(*node, x, has_a_base)) return std::nullopt;
    if (!node->is(Kind::Integral)) continue;
    integrals.emplace_back(fmt::format("integral {}", integrals.size()), *node);
    outer = replace(outer, *node, Expr::symbol(integrals.back().first));
  }
  std::optional<Expr> total = derivative(outer, x);
  for (const auto& [name, node] : integrals) {
    const auto share = derivative(outer, name), from = slope_of(node[0], x), to = slope_of(node[1], x);
    const auto inside = node.name() == x ? Expr() : slope_of(node[2], x);
    if (!total || !share || !from || !to || !inside) return std::nullopt;
    const Expr ends =
        *to * substitute(node[2], {{node.name(), node[1]}}) - *from * substitute(node[2], {{node.name(), node[0]}});
    total = *total + *share * (inside->is_zero() ? ends : ends + node.with({node[0], node[1], *inside}));
  }
  return total ? std::optional(substitute(*total, Bindings(integrals.begin(), integrals.end()))) : std::nullopt;
}

std::vector<Arc> cut_at_kinks(const Arc& arc) {
  const std::optional<Kink> kink = linear_kink(arc.formula, kPrice);
  if (!kink) return {arc};
  const Expr at = simplify(kink->at);
  const bool below = order(arc.from, at) < 0, above = order(at, arc.to) < 0 || !below;
  std::vector<Arc> arcs;
  if (below)
    arcs = cut_at_kinks(
        {arc.from, above ? at : arc.to, simplify(kink->below), arc.includes_from, above || arc.includes_to});
  if (above) {
    const Arc rest{below ? at : arc.from, arc.to, simplify(kink->above), below || arc.includes_from, arc.includes_to};
    for (const Arc& part : cut_at_kinks(rest)) arcs.push_back(part);
  }
  return arcs;
}

std::vector<Real> peaks(const Arc& arc, const Float& to_beat) {
  const std::optional<Expr> slope = slope_of(arc.formula, kPrice);
  if (!slope) throw Undecided(fmt::format("cannot maximise {}, which has no derivative", excerpt(arc.formula)));
  const Bounds whole{bounds_on(arc.from, {}).value().lo, bounds_on(arc.to, {}).value().hi};
  std::vector<Expr> derivatives{arc.formula, *slope};
  std::optional<std::vector<Real>> points;
  if (!arc.formula.contains(Kind::Integral)) {
    // A short search often spares the algebra. A polynomial needs little of that, and may be too wild for intervals.
    if (isolate_peaks(derivatives, whole, to_beat, degree_in(arc.formula, kPrice) ? 1 : kQuickLevels).empty())
      return {};
    points = exact_critical_points(*slope, whole);
  }
  if (!points) {
    // The product rule leaves roots in denominators that cancel, and that intervals cannot see through.
    const auto tidy = [&](const Expr& e) {
      return e.contains(Kind::Integral) || !(is_short(e) || has_root(e)) ? e : simplify(e);
    };
    derivatives[1] = tidy(*slope);
    if (const auto bend = slope_of(derivatives[1], kPrice)) derivatives.push_back(tidy(*bend));
    points = numeric_peaks(derivatives, isolate_peaks(derivatives, whole, to_beat, kAllLevels));
  }
  std::erase_if(*points, [&](const Real& p) {
    return try_compare(p, arc.from).value_or(1) <= 0 || try_compare(p, arc.to).value_or(-1) >= 0;
  });
  return *points;
}

}  // namespace regret::trade
