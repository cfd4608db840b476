// Where the term f is holomorphic on a strip of height Y around [a, b], with a and b halfway between integers, the
// residues of f(z) cot(pi z) give Abel and Plana's formula:
//
//   the sum = the integral of f over [a, b]
//           + the real part of the integral over [0, Y] of 2i (f(b + iy) - f(a + iy))/(exp(2 pi y) + 1)
//           + at most 2/(exp(2 pi Y) - 1) times the integral of |f| along the top of the strip.
//
// Its cost grows with the logarithm of b - a. The other terms are added one by one.
#include "regretcheck/expr/long_sum.hpp"

#include <algorithm>
#include <deque>

#include "regretcheck/expr/box.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/kinks.hpp"
#include "regretcheck/expr/quadrature.hpp"

namespace regret {
namespace {

struct Stretch {
  Integer from, to;
  std::optional<Ball> size;  ///< at least the integral of |f| along the top of the strip, if f is holomorphic on that

  Integer count() const { return to - from + 1; }
};

// The rate of an expression that is written as a multiple of t plus a constant.
std::optional<Rational> rate_in(const Expr& e, const std::string& t) {
  if (!e.depends_on(t) || e.is(Kind::Symbol)) return Rational(e.depends_on(t) ? 1 : 0);
  const bool scaled = e.is(Kind::Mul) && e.args().size() == 2 && e[0].is(Kind::Number);
  if (!scaled && !e.is(Kind::Add) && !e.is(Kind::Neg)) return std::nullopt;
  Rational total = 0;
  for (const Expr& operand : e.args()) {
    const std::optional<Rational> rate = rate_in(operand, t);
    if (!rate) return rate;
    total += *rate;
  }
  return scaled ? total * e[0].number() : e.is(Kind::Neg) ? -total : total;
}

// What a power, a factorial or a binomial is multiplied by as t goes to t + 1. It is 0 or undefined wherever an
// argument leaves the natural numbers.
std::optional<Expr> step_ratio(const Expr& node, const std::string& t) {
  const auto of_factorial = [&](const Expr& n) -> std::optional<Expr> {
    const auto rate = rate_in(n, t);
    const auto steps = rate ? small_integer(*rate, 4) : std::nullopt;
    if (!steps) return std::nullopt;
    Expr ratio = 1;
    for (long i = 1; i <= *steps; ++i) ratio = ratio * (n + i);
    for (long i = 0; i > *steps; --i) ratio = ratio / (n + i);
    return ratio;
  };
  if (node.is_closed()) return std::nullopt;
  if (node.is(Function::Factorial)) return of_factorial(node[0]);
  if (node.is(Function::Binomial)) {
    const auto n = of_factorial(node[0]), k = of_factorial(node[1]), rest = of_factorial(node[0] - node[1]);
    return n && k && rest ? std::optional(Expr::node(Kind::Div, {*n, *k * *rest})) : std::nullopt;
  }
  const auto rate = node.is(Kind::Pow) && node[0].is_closed() ? rate_in(node[1], t) : std::nullopt;
  return rate ? std::optional(Expr::node(Kind::Pow, {node[0], *rate})) : std::nullopt;
}

// A part with a ratio is carried from term to term, as a variable, and worked out afresh only if it may be 0.
Ball term_by_term(const Expr& term, const std::string& t, const Stretch& stretch, long bits, long inner_terms) {
  std::vector<std::string> names{t};
  std::vector<std::pair<Expr, Expr>> parts;
  Expr rest = term;
  // Carrying blurs a whole number, which a jump or an exponent may need exactly.
  const bool needs_exact = has_jumps(term) || std::ranges::any_of(subterms(term), [&](const Expr& node) {
                             return node.is(Kind::Pow) && node[1].depends_on(t) && !rate_in(node[1], t);
                           });
  for (const Expr& node : needs_exact ? std::vector<Expr>() : subterms(term)) {
    const std::optional<Expr> ratio = step_ratio(node, t);
    if (!ratio) continue;
    names.push_back("part " + std::to_string(parts.size()));
    parts.emplace_back(node, Expr::node(Kind::Mul, {Expr::symbol(names.back()), *ratio}));
    rest = replace(rest, node, Expr::symbol(names.back()));
  }
  Evaluator<Ball> at(names, bits, inner_terms);
  const std::size_t value = at.add(rest);
  std::vector<std::pair<std::size_t, std::size_t>> handles;
  handles.reserve(parts.size());
  for (const auto& [part, next] : parts) handles.emplace_back(at.add(part), at.add(next));
  const Ball one(1, bits);
  std::vector<Ball> point(names.size(), Ball::unknown(bits));
  point[0] = Ball(stretch.from, bits);
  Ball total(0, bits);
  for (long left = stretch.count().convert_to<long>(); left > 0 && total.is_finite(); --left) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (point[i + 1].sign().value_or(0) != 0) continue;
      at.move_to(point);
      point[i + 1] = at[handles[i].first];
    }
    at.move_to(point);
    total = total + at[value];
    for (std::size_t i = 0; i < parts.size(); ++i) point[i + 1] = at[handles[i].second];
    point[0] = point[0] + one;
  }
  return total;
}

class Strip {
 public:
  Strip(const Expr& term, const std::string& t, long bits)
      : term_(term), t_(t), f_(holomorphic(term, t, bits)), bits_(bits), height_((bits + 2 * kSpareBits) / 9) {}

  /// The range, cut by bisection into stretches on which f is holomorphic and of modest size, and short or rough ones.
  std::vector<Stretch> cut(const Stretch& whole) {
    constexpr int kMostTries = 4000;
    note_size(whole.from);
    note_size(whole.to);
    std::vector<Stretch> done;
    std::deque open{whole};
    for (int tries = 0; !open.empty(); open.pop_front(), ++tries) {
      Stretch next = open.front();
      const Integer middle = next.from + next.count() / 2;
      if (tries < kMostTries && next.count() > 16 * height_) {
        note_size(middle);
        next.size = size_on(next);
        if (!next.size) {
          open.insert(open.end(), {{next.from, middle - 1}, {middle, next.to}});
          continue;
        }
      }
      done.push_back(next);
    }
    std::ranges::sort(done, {}, &Stretch::from);
    std::vector<Stretch> merged;
    for (const Stretch& next : done) {
      if (merged.empty() || merged.back().size.has_value() != next.size.has_value()) {
        merged.push_back(next);
        continue;
      }
      merged.back().to = next.to;
      if (next.size) merged.back().size = merged.back().size.value() + *next.size;
    }
    return merged;
  }

  Ball sum(const Stretch& stretch) const {
    Ball a, b;
    std::tie(a, b) = ends(stretch);
    const Ball one(1, bits_), two(2, bits_), height(height_, bits_), turn = two * Ball::pi(bits_);
    const auto sides = [&](const ComplexBall& y) {
      const ComplexBall up = times_i(y);
      return two * times_i(f_(b + up) - f_(a + up)) / (exp(turn * y) + one);
    };
    const Ball error = two * stretch.size.value() / (exp(turn * height) - one);
    return integrate(f_, a, b, bits_, bits_ + 24, scale_) +
           integrate(sides, Ball(0, bits_), height, bits_, bits_ + 24, scale_) + hull(-error, error);
  }

 private:
  static constexpr long kSpareBits = 32;

  std::pair<Ball, Ball> ends(const Stretch& stretch) const {
    const long bits = bits_ + static_cast<long>(std::max(bit_size(stretch.from), bit_size(stretch.to)));
    return {Ball(stretch.from - Rational(1, 2), bits), Ball(stretch.to + Rational(1, 2), bits)};
  }

  void note_size(const Integer& at) {
    const Ball value = f_(Ball(at, bits_)).real();
    if (value.sign().value_or(0) != 0) scale_ = std::max(scale_, value.magnitude());
  }

  std::optional<Ball> size_on(const Stretch& stretch) const {
    const auto [a, b] = ends(stretch);
    const Ball most = abs_bound(f_(hull(a, b) + times_i(hull(Ball(-height_, bits_), Ball(height_, bits_)))));
    if (!most.is_finite() || most.magnitude() > scale_ + kSpareBits) return std::nullopt;
    if (!is_defined_on(term_, {{t_, {stretch.from - Rational(1, 2), stretch.to + Rational(1, 2)}}}))
      return std::nullopt;
    return most * (b - a);
  }

  const Expr& term_;
  const std::string& t_;
  Integrand f_;
  long bits_, height_;
  long scale_ = -(1L << 60);  ///< log2 of the largest term seen
};

// Exact terms have an exact sum, which can settle an equality.
bool ends_exactly(const Expr& term, const std::string& t, const Stretch& whole, long bits) {
  return std::ranges::all_of(std::array{whole.to - 1, whole.to},
                             [&](const Integer& at) { return enclose(substitute(term, {{t, at}}), bits).is_exact(); });
}

bool is_worth_integrating(const Expr& term, const std::string& t, const Stretch& whole, long bits) {
  if (term.contains(Kind::Sum) || term.contains(Kind::Integral) || term.contains(Function::Factorial) ||
      term.contains(Function::Binomial) || bits > kMaxContourBits)
    return false;
  if (std::max(bit_size(whole.from), bit_size(whole.to)) > static_cast<std::size_t>(bits)) return false;
  const long break_even = 2 * bits * bits;
  return whole.count() > kMaxSumTerms || (whole.count() > break_even && !ends_exactly(term, t, whole, bits));
}

}  // namespace

Ball long_sum(const Expr& term, const std::string& index, const Integer& from, const Integer& to, long bits) {
  const Stretch whole{from, to};
  std::optional<Strip> strip;
  if (is_worth_integrating(term, index, whole, bits)) strip.emplace(term, index, bits);
  const std::vector<Stretch> stretches = strip ? strip->cut(whole) : std::vector{whole};
  Integer count = 0;
  for (const Stretch& stretch : stretches) count += stretch.size ? 0 : stretch.count();
  if (count > kMaxSumTerms) return Ball::unknown(bits);
  Ball total(0, bits);
  for (const Stretch& stretch : stretches) {
    if (stretch.size || !total.is_finite()) continue;
    total = total + term_by_term(term, index, stretch, bits, std::max(kMaxSumTerms / count.convert_to<long>(), 100L));
  }
  for (const Stretch& stretch : stretches) {
    if (stretch.size && total.is_finite()) total = total + strip.value().sum(stretch);
  }
  return total;
}

}  // namespace regret
