// Goals for Coq's `interval`. What it does not know is rewritten first, and its run is rehearsed here, to choose its
// precision and its method and to leave it nothing on which it would fail.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/proof/context.hpp"
#include "regretcheck/coq/proof/estimates.hpp"
#include "regretcheck/coq/proof/rehearsal.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret::coq {
namespace {

Expr log_of_root(const Expr& n) { return over(ln(times(times(2, Expr::pi()), n)), 2); }

class Translation {
 public:
  Translation(Context& context, long bits) : context_(context), bits_(bits) {}

  std::vector<Lazy> premises;
  std::vector<Expr> opaque;
  Ranges ranges;
  bool has_varying_series = false;

  /// What `interval` will evaluate, except that Phi stands for its expansion.
  Expr operator()(const Expr& e) {
    if (const auto known = done_.find(e); known != done_.end()) return known->second;
    Expr image = translated(e);
    return done_.emplace(e, std::move(image)).first->second;
  }

 private:
  Expr translated(const Expr& e) {
    using enum Function;
    if (e.is(Kind::Symbol)) return variable(e);
    if (e.is(Phi)) return normal_distribution(e);
    if (e.is(Factorial)) return factorial(e);
    if (e.is(Kind::Pow) && !is_plain_power(e)) return power(e);
    if ((e.is(Min) || e.is(Max)) && !e.is_closed()) {
      const Expr gap = abs(minus(e[0], e[1]));
      return rewritten(applied(equation(e, over(plus(plus(e[0], e[1]), e.is(Max) ? gap : opposite(gap)), 2)),
                               e.is(Max) ? "max_by_abs" : "min_by_abs"));
    }
    const bool known =
        e.is(Ln) || e.is(Exp) || e.is(Sqrt) || e.is(Abs) || ((e.is(Floor) || e.is(Ceil)) && !e.is_closed());
    if (e.is(Kind::Sum) || e.is(Kind::Integral) || (e.is(Kind::Call) && !known)) return by_law(e);
    std::vector<Expr> args;
    for (const Expr& arg : e.args()) args.push_back((*this)(arg));
    return e.with(std::move(args));
  }

  Expr rewritten(const Lemma& equality) {
    premises.emplace_back(equality);
    opaque.push_back(equality->states.terms[0]);
    return (*this)(right_side(equality));
  }

  Expr by_law(const Expr& e) {
    if (const Lemma step = law(context_, e)) return rewritten(step);
    throw Undecided(fmt::format("Coq's interval arithmetic does not know {}", excerpt(e)));
  }

  Expr variable(const Expr& x) {
    const Estimate known = estimate(context_, x);
    auto& range = ranges[x.name()];
    for (const std::size_t side : {Estimate::kLower, Estimate::kUpper}) {
      if (!known.ends[side]) continue;
      premises.push_back(known.ends[side]->why);
      range[side] = known.ends[side]->value;
    }
    return x;
  }

  Expr power(const Expr& e) {
    const Integer order = e[1].is(Kind::Number) ? denominator(e[1].number()) : Integer(0);
    const bool by_square_roots = order > 1 && order <= 16 && 16 % order == 0 && abs(numerator(e[1].number())) < 100;
    if (const Lemma positive = by_square_roots ? nullptr : evident(context_, {e[0], Sign::Positive}))
      return rewritten(applied(equation(e, exp(times(e[1], ln(e[0])))), "power_as_exp", {positive}));
    if (!by_square_roots) return by_law(e);
    Expr root = e[0];
    for (Integer n = 1; n < order; n *= 2) root = sqrt(root);
    return rewritten(equal(context_, e, raise(root, numerator(e[1].number()))));
  }

  // Gives `interval` the term as an unknown between two numbers.
  void confine(const Expr& term, const Rational& lo, const Rational& hi, const std::string& lemma,
               const std::vector<Lazy>& from) {
    const Formula states = Formula::all({bounded(term, Estimate::kLower, lo), bounded(term, Estimate::kUpper, hi)});
    premises.emplace_back([=] { return applied(states, lemma, forced(from)); });
    opaque.push_back(term);
  }

  // For the rehearsal, the error of an expansion is a variable that is never cut.
  Expr error_within(const Rational& size) {
    Expr unknown = Expr::symbol(fmt::format("#error{}", ranges.size()));
    ranges[unknown.name()] = {-size, size};
    return unknown;
  }

  static Lazy weakened(const Expr& u, const Estimate::End& end, std::size_t side, const Expr& value) {
    return Lazy([=] { return solved(bounded(u, side, value), "lra", {end.why()}, {u}); });
  }

  // A large one comes from Robbins's bounds, until they prove too loose.
  Expr factorial(const Expr& e) {
    constexpr long kSmall = 150, kFewBits = 60;
    const Expr& n = e[0];
    const Rational size = rational_value(n).value_or(0);
    if (size <= (bits_ <= kFewBits ? kSmall : kLargestFactorial)) return by_law(e);
    const Rational lo = 1 / (12 * size + 1), hi = 1 / (12 * size);
    const auto at_most = [](const Expr& a, const Expr& b) {
      return solved(bounded(a, Estimate::kUpper, b), "lra", {}, {});
    };
    confine(stirling_rest(n), lo, hi, "robbins_within",
            {whole(context_, n), require(context_, {n, Sign::Positive}), at_most(lo, inverse(plus(times(12, n), 1))),
             at_most(inverse(times(12, n)), hi)});
    done_[stirling_rest(n)] = hi + error_within(hi - lo);
    return rewritten(applied(equation(e, exp(plus(minus(plus(stirling_rest(n), times(n, ln(n))), n), log_of_root(n)))),
                             "factorial_by_rest"));
  }

  Expr normal_distribution(const Expr& e) {
    constexpr int kFarthestSeries = 4, kNearestFraction = 2;
    const Expr& u = e[0];
    const auto [lo, hi] = estimate(context_, u).ends;
    if (lo && hi && std::max(-lo->value, hi->value) <= kFarthestSeries) return by_series(e, *lo, *hi);
    if (hi && hi->value <= -kNearestFraction) return by_fraction(e, *hi);
    if (!lo || lo->value < kNearestFraction) throw Undecided("the range of Phi's argument is too wide");
    return rewritten(applied(equation(e, minus(1, normal_cdf(opposite(u)))), "Phi_mirrored",
                             {equal(context_, u, opposite(opposite(u)))}));
  }

  Expr by_series(const Expr& e, const Estimate::End& lo, const Estimate::End& hi) {
    const Expr& u = e[0];
    const Rational reach = Rational(ceil(4 * std::max(-lo.value, hi.value))) / 4,
                   error = Rational(1) / (Integer(1) << (bits_ - 16));
    long terms = 0;
    for (Rational rest = reach; rest * (2 * terms + 1) > error; rest *= reach * reach / (2 * terms + 1)) ++terms;
    if (terms > kMostTerms) throw Undecided("Phi needs too many terms");
    Expr series = 0, rest = 2 * terms + 1;
    for (long k = 2 * terms + 1; k > 1; k -= 2) {
      series = plus(1, times(over(raise(u, 2), k), series));
      rest = times(over(raise(reach, 2), k), rest);
    }
    const Expr sum = plus(Rational(1) / 2, times(density(u), times(u, series)));
    confine(minus(e, sum), -error, error, fmt::format("Phi_by_series {}", terms),
            {weakened(u, lo, Estimate::kLower, opposite(reach)), weakened(u, hi, Estimate::kUpper, reach),
             solved(bounded(times(reach, rest), Estimate::kUpper, error), "lra", {}, {})});
    premises.emplace_back(applied(equation(e, plus(sum, minus(e, sum))), "with_difference"));
    opaque.push_back(e);
    has_varying_series = has_varying_series || !u.is_closed();
    return normal_cdf((*this)(u)) + error_within(error);
  }

  // The tail lies between any two successive convergents of Laplace's continued fraction.
  Expr by_fraction(const Expr& e, const Estimate::End& hi) {
    const Expr& u = e[0];
    const Rational x = floor(-hi.value), error = Rational(1) / (Integer(1) << (bits_ - 32));
    long terms = 1;
    for (Rational gap = x, before = 1, denominator = x; gap > error * before * denominator; ++terms) {
      if (terms > kMostTerms) throw Undecided("Phi needs too many terms");
      before = std::exchange(denominator, x * denominator + terms * before);
      gap *= terms;
    }
    ++terms;
    Expr rest = over(e, density(u));
    for (long k = 1; k <= terms; ++k) rest = over(plus(inverse(rest), u), k);
    Expr fraction = rest;
    for (long k = terms; k > 0; --k) fraction = inverse(minus(times(k, fraction), u));
    confine(rest, 0, 1, fmt::format("tail_ratio_within {}", terms), {weakened(u, hi, Estimate::kUpper, -1)});
    premises.emplace_back(applied(equation(e, times(density(u), fraction)), fmt::format("Phi_by_fraction {}", terms)));
    opaque.push_back(e);
    return normal_cdf((*this)(u)) * (1 + error_within(2 * error));
  }

  static constexpr long kMostTerms = 150;

  Context& context_;
  long bits_;
  std::unordered_map<Expr, Expr> done_;
};

Lemma at_some_precision(Context& context, const Fact& fact) {
  constexpr long kFirstBits = 56, kSpareBits = 16;
  const long most_bits = fact.e.is_closed() ? 8000 : 250;
  for (long bits = kFirstBits; bits <= most_bits; bits += bits / 2) {
    Translation translation(context, bits);
    const Expr f = translation(fact.e);
    const Rehearsal run =
        rehearse({f, fact.sign}, translation.ranges, fact.e.symbols(), bits, translation.has_varying_series);
    if (run.outcome == Rehearsal::Outcome::Blurred) continue;
    if (run.outcome == Rehearsal::Outcome::Fails) break;
    // On many boxes, Coq is more than twice as fast with short numbers.
    constexpr long kShortBits = 32, kShortPrecision = 40;
    const auto is_enough = [&](const Rehearsal& coarse) {
      return coarse.outcome == run.outcome && coarse.depth == run.depth && !coarse.by_taylor;
    };
    const bool is_short = !run.cut.empty() && !run.by_taylor &&
                          is_enough(rehearse({f, fact.sign}, translation.ranges, fact.e.symbols(), kShortBits, false));
    std::string options = fmt::format("i_prec {}", is_short ? kShortPrecision : bits + kSpareBits);
    std::vector<Expr> cut;
    for (const std::string& name : run.cut) {
      options += fmt::format(", i_bisect @{}", cut.size());
      cut.push_back(Expr::symbol(name));
    }
    if (run.by_taylor) options += ", i_taylor @0, i_degree 5";
    if (!cut.empty()) options += fmt::format(", i_depth {}", run.depth + 4 * cut.size());
    return solved(says(fact), fmt::format("for_intervals; interval with ({})", options), forced(translation.premises),
                  translation.opaque, cut);
  }
  return nullptr;
}

}  // namespace

Expr stirling_rest(const Expr& n) {
  return minus(plus(minus(ln(Expr::call(Function::Factorial, {n})), times(n, ln(n))), n), log_of_root(n));
}

Lemma by_intervals(Context& context, const Fact& fact) {
  return fact.sign == Sign::Zero ? nullptr : attempt([&] { return at_some_precision(context, fact); });
}

}  // namespace regret::coq
