// The sign and range of each operation, from those of its operands.
#include <algorithm>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/proof/estimates.hpp"

namespace regret::coq {
namespace {

using enum Sign;
constexpr std::size_t kLow = Estimate::kLower, kHigh = Estimate::kUpper;

struct Operand {
  Expr e;
  Estimate known;

  std::optional<Rational> end(std::size_t side) const {
    return known.ends[side] ? std::optional(known.ends[side]->value) : std::nullopt;
  }
  /// The reasons for the ends that it has.
  std::vector<Lazy> ends() const {
    std::vector<Lazy> all;
    for (const auto& end : known.ends) {
      if (end) all.push_back(end->why);
    }
    return all;
  }
};

std::vector<Lazy> operator+(std::vector<Lazy> a, const std::vector<Lazy>& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Lazy citing(const Formula& states, const std::string& lemma, const std::vector<Lazy>& from = {}) {
  return Lazy([=] { return applied(states, lemma, forced(from)); });
}

// Builds the estimate of `e`, by a tactic to which some terms are opaque.
struct Result {
  Expr e;
  std::string tactic;
  std::vector<Expr> opaque;
  Estimate known;

  Lazy by(const Formula& states, const std::vector<Lazy>& from) const {
    return Lazy([=, tactic = tactic, opaque = opaque] { return solved(states, tactic, forced(from), opaque); });
  }
  void sign(Sign sign, const std::vector<Lazy>& from) { add_sign(known, e, sign, by(says({e, sign}), from)); }
  void end(std::size_t side, const std::optional<Rational>& value, const std::vector<Lazy>& from) {
    if (value) add_end(known, side, *value, by(bounded(e, side, *value), from));
  }
};

// The estimate of `e` from that of an equal expression. With no reason given, Coq sees them as the same.
Estimate carried(const Expr& e, const Operand& other, const std::optional<Lazy>& equality = std::nullopt) {
  const Result same{e, "lra", {e, other.e}};
  const auto by = [&](const Formula& states, const Lazy& why) {
    return equality ? same.by(states, {why, *equality}) : citing(states, "$0", {why});
  };
  Estimate known;
  add_sign(known, e, other.known.sign, by(says({e, other.known.sign}), other.known.why));
  for (const std::size_t side : {kLow, kHigh}) {
    if (const auto& end = other.known.ends[side])
      add_end(known, side, end->value, by(bounded(e, side, end->value), end->why));
  }
  return known;
}

Operand product(const Operand& a, const Operand& b) {
  Result result{times(a.e, b.e), "products", {a.e, b.e}};
  result.sign(a.known.sign * b.known.sign, {a.known.why, b.known.why});
  for (const std::size_t side : {kLow, kHigh}) {
    // The extreme is at a corner. One with a missing end is infinite, with the sign of its two ends, or else 0.
    std::optional<Rational> extreme;
    bool finite = true;
    for (const auto& [i, j] : {std::pair(kLow, kLow), {kLow, kHigh}, {kHigh, kLow}, {kHigh, kHigh}}) {
      const auto sign = [](const Operand& x, std::size_t at) {
        return x.end(at) ? x.end(at)->sign() : at == kLow ? -1 : 1;
      };
      const int corner = sign(a, i) * sign(b, j);
      if (corner != 0 && (!a.end(i) || !b.end(j))) {
        finite = finite && (corner > 0) == (side == kLow);
      } else if (const Rational value = corner == 0 ? Rational(0) : *a.end(i) * *b.end(j);
                 !extreme || (value < *extreme) == (side == kLow)) {
        extreme = value;
      }
    }
    if (!finite || !extreme) continue;
    const bool upward = side == kLow && a.end(kLow) >= 0 && b.end(kLow) >= 0;
    result.end(side, extreme,
               upward ? std::vector{a.known.ends[kLow]->why, b.known.ends[kLow]->why} : a.ends() + b.ends());
  }
  return {result.e, result.known};
}

Sign sign_of_size(Sign sign) { return (sign & Zero) | only_if(allows(sign, NonZero), Positive); }

// Bounds on |a|, or on its square.
void bound_size(Result& result, const Operand& a, int exponent, const std::vector<Lazy>& law) {
  result.sign(sign_of_size(a.known.sign),
              law + std::vector{allows(a.known.sign, Zero) && a.known.sign != Zero ? Estimate().why : a.known.why});
  const auto lo = a.end(kLow), hi = a.end(kHigh);
  if (lo > 0) result.end(kLow, exact_power(*lo, exponent), law + std::vector{a.known.ends[kLow]->why});
  if (hi && *hi < 0) result.end(kLow, exact_power(-*hi, exponent), law + std::vector{a.known.ends[kHigh]->why});
  if (lo && hi) result.end(kHigh, exact_power(std::max(abs(*lo), abs(*hi)), exponent), law + a.ends());
}

Operand reciprocal(const Operand& a) {
  Result result{inverse(a.e), "products", {a.e, inverse(a.e)}};
  const Lazy unit =
      citing(equation(times(a.e, result.e), 1), "times_inverse", {result.by(says({a.e, NonZero}), {a.known.why})});
  result.sign(a.known.sign, {a.known.why, unit});
  for (const std::size_t side : {kLow, kHigh}) {
    const auto end = a.end(side);
    if (end && sign_of(end->sign()) == a.known.sign)
      result.end(1 - side, 1 / *end, {a.known.ends[side]->why, a.known.why, result.known.why, unit});
  }
  return {result.e, result.known};
}

class Node {
 public:
  Node(Context& context, const Expr& e, bool thorough) : context_(context), e_(e), thorough_(thorough) {}

  Estimate estimate() const {
    if (e_.is(Kind::Mul)) {
      Operand total = operand(e_[0]);
      for (std::size_t i = 1; i < e_.args().size(); ++i) total = product(total, operand(e_[i]));
      return carried(e_, total);
    }
    if (e_.is(Kind::Div)) return carried(e_, product(operand(e_[0]), reciprocal(operand(e_[1], NonZero))));
    if (e_.is(Kind::Pow)) return is_plain_power(e_) ? whole_power() : power();
    if (e_.is(Kind::Pi)) return {Positive, citing(says({e_, Positive}), "pi_positive")};
    return e_.is(Kind::Call) ? call() : Estimate();
  }

 private:
  // The node is defined, so its operand lies in the `domain`.
  Operand operand(const Expr& e, Sign domain = Any) const {
    Operand x{e, coq::estimate(context_, e, thorough_)};
    const Lazy why([&context = context_, e, domain] { return require(context, {e, domain}); });
    add_sign(x.known, e, domain, why);
    return x;
  }

  Lazy sign_within(const Operand& x, Sign sign) const {
    return Result{x.e, "lra", {x.e}}.by(says({x.e, sign}), {x.known.why});
  }
  static Lazy plainly(const Fact& fact) { return Result{fact.e, "lra"}.by(says(fact), {}); }

  Estimate whole_power() const {
    const Expr& base = e_[0];
    const Rational& n = e_[1].number();
    if (n == -1) return reciprocal(operand(base, NonZero)).known;
    const auto raised = [&](const Rational& size) {
      return size == 1 ? (n < 0 ? inverse(base) : base) : raise(base, n.sign() * size);
    };
    const Rational size = abs(n);
    Operand other = operand(size == 0              ? 1
                            : size == 1            ? base
                            : is_integer(size / 2) ? raised(size / 2)
                                                   : raised(size - 1));
    if (size > 1 && is_integer(size / 2)) {
      Result square{raise(other.e, 2), "products", {other.e}};
      bound_size(square, other, 2, {});
      if (n == 2) return square.known;
      other = {square.e, square.known};
    } else if (size > 1) {
      other = product(operand(raised(1)), other);
    }
    return carried(e_, other, Result{e_, "ring", {raised(1)}}.by(equation(e_, other.e), {}));
  }

  Estimate power() const {
    const bool root = e_[1].is(Kind::Number) && !is_integer(e_[1].number());
    const Operand base = operand(e_[0], !root ? Any : e_[1].number() < 0 ? Positive : NonNegative);
    Estimate known = e_[1].is(Kind::Number) ? Estimate() : power_within_1(base);
    if (!implies(base.known.sign, NonNegative)) return known;
    const Sign sign = base.known.sign == Positive ? Positive : NonNegative;
    add_sign(
        known, e_, sign,
        citing(says({e_, sign}), sign == Positive ? "power_positive" : "power_nonnegative", {sign_within(base, sign)}));
    if (root && e_[1].number() > 0)
      bound_by_monotony(known, base, "power_grows", NonNegative, {plainly({e_[1], Positive})});
    if (root && e_[1].number() < 0) {
      const Lazy flipped([&context = context_, e = e_] { return law(context, e); });
      known.ends = carried(e_, reciprocal(operand(raise(e_[0], -e_[1]), Positive)), flipped).ends;
    }
    return known;
  }

  // Such as (-1)^n, which the normal form leaves as it is.
  Estimate power_within_1(const Operand& base) const {
    const Operand exponent = operand(e_[1]);
    if (base.end(kLow) < -1 || !base.end(kHigh) || base.end(kHigh) > 1 || !implies(exponent.known.sign, NonNegative))
      return {};
    const Result of_base{base.e, "lra", {base.e}};
    const Lazy within =
        citing(Formula::all({bounded(e_, kLow, -1), bounded(e_, kHigh, 1)}), "power_within_1",
               {of_base.by(bounded(base.e, kLow, -1), base.ends()), of_base.by(bounded(base.e, kHigh, 1), base.ends()),
                sign_within(exponent, NonNegative)});
    Result result{e_, "lra", {e_}};
    result.end(kLow, -1, {within});
    result.end(kHigh, 1, {within});
    return result.known;
  }

  // `lemma` takes `given`, that the smaller argument lies in the domain if that is not everything, and the order.
  void bound_by_monotony(Estimate& known, const Operand& x, const std::string& lemma, Sign domain,
                         const std::vector<Lazy>& given = {}) const {
    for (const std::size_t side : {kLow, kHigh}) {
      const auto& end = x.known.ends[side];
      if (e_.is_closed() || !end || !allows(domain, sign_of(end->value.sign()))) continue;
      std::vector<Expr> args = e_.args();
      args[0] = end->value;
      const Operand image = operand(e_.with(args));
      if (!image.known.ends[side]) continue;
      std::vector<Lazy> from = given;
      if (domain != Any) from.push_back(side == kLow ? plainly({end->value, domain}) : sign_within(x, domain));
      from.push_back(end->why);
      const Lazy order = citing(bounded(e_, side, image.e), lemma, from);
      const Rational value = *image.end(side);
      add_end(known, side, value,
              Result{e_, "lra", {e_, image.e}}.by(bounded(e_, side, value), {order, image.known.ends[side]->why}));
    }
  }

  // A min, max, abs or step, from the lemma that lists its two cases.
  Estimate piecewise(const std::string& name) const {
    const Operand a = operand(e_[0]), b = operand(e_.args().back());
    Result result{e_, "cases", {e_, a.e, b.e}};
    std::vector<Expr> terms = e_.args();
    terms.push_back(e_);
    const std::vector law{citing(Formula::predicate("is_" + name, terms), name + "_cases")};
    if (e_.is(Function::Abs)) bound_size(result, a, 1, law);
    if (e_.is(Function::Step)) {
      result.end(kLow, implies(a.known.sign, NonNegative) ? 1 : 0, law + std::vector{a.known.why});
      result.end(kHigh, a.known.sign == Negative ? 0 : 1, law + std::vector{a.known.why});
    }
    if (e_.args().size() == 1) return result.known;
    const std::size_t either = e_.is(Function::Max) ? kLow : kHigh;  // the side on which one operand's bound is enough
    result.sign(a.known.sign | b.known.sign, law + std::vector{a.known.why, b.known.why});
    for (const Operand& x : {a, b}) {
      if (x.known.sign == (either == kLow ? Positive : Negative))
        result.sign(x.known.sign, law + std::vector{x.known.why});
      if (x.end(either)) result.end(either, x.end(either), law + std::vector{x.known.ends[either]->why});
    }
    if (const std::size_t both = 1 - either; a.end(both) && b.end(both)) {
      result.end(both, both == kLow ? std::min(a.end(both), b.end(both)) : std::max(a.end(both), b.end(both)),
                 law + std::vector{a.known.ends[both]->why, b.known.ends[both]->why});
    }
    return result.known;
  }

  Estimate call() const {
    using enum Function;
    const Sign domain = e_.is(Ln) ? Positive : e_.is(Sqrt) ? NonNegative : Any;
    const Operand x = operand(e_[0], domain);
    Estimate known;
    const auto has_sign = [&](Sign sign, const std::string& lemma, const std::vector<Lazy>& from = {}) {
      add_sign(known, e_, sign, citing(says({e_, sign}), lemma, from));
    };
    const auto has_end = [&](std::size_t side, int value, const std::string& lemma,
                             const std::vector<Lazy>& from = {}) {
      add_end(known, side, value, citing(bounded(e_, side, value), lemma, from));
    };
    switch (e_.function()) {
      case Exp:
        has_sign(Positive, "exp_positive");
        bound_by_monotony(known, x, "exp_grows", Any);
        break;
      case Phi:
        has_sign(Positive, "Phi_positive");
        has_end(kHigh, 1, "Phi_at_most_1");
        bound_by_monotony(known, x, "Phi_grows", Any);
        break;
      case Sqrt:
        x.known.sign == Positive ? has_sign(Positive, "sqrt_positive", {x.known.why})
                                 : has_sign(NonNegative, "sqrt_nonnegative");
        bound_by_monotony(known, x, "sqrt_grows", NonNegative);
        break;
      case Ln: {
        const Operand excess = operand(minus(x.e, 1));
        Result result{e_, "cases", {e_, x.e}};
        const Lazy order =
            citing(Formula::predicate("same_order", {x.e, 1, e_, 0}), "ln_sign", {sign_within(x, Positive)});
        result.sign(excess.known.sign, {excess.known.why, order});
        known = result.known;
        bound_by_monotony(known, x, "ln_grows", Positive);
        break;
      }
      case Ceil:
      case Floor:
        if (e_.is(Ceil) && x.known.sign == Positive) has_end(kLow, 1, "ceil_positive", {x.known.why});
        bound_by_monotony(known, x, e_.is(Ceil) ? "ceil_grows" : "floor_grows", Any);
        break;
      case Factorial:
        has_end(kLow, 1, "factorial_at_least_1");
        break;
      case Binomial:
        has_sign(NonNegative, "choose_nonnegative");
        break;
      case Kl:
        has_sign(NonNegative, "kl_nonnegative",
                 {sign_within(operand(x.e, NonNegative), NonNegative),
                  sign_within(operand(minus(1, x.e), NonNegative), NonNegative),
                  sign_within(operand(e_[1], Positive), Positive),
                  sign_within(operand(minus(1, e_[1]), Positive), Positive)});
        break;
      default:
        return piecewise(e_.is(Abs) ? "abs" : e_.is(Min) ? "min" : e_.is(Max) ? "max" : "step");
    }
    return known;
  }

  Context& context_;
  const Expr& e_;
  bool thorough_;
};

}  // namespace

Estimate from_operands(Context& context, const Expr& e, bool thorough) { return Node(context, e, thorough).estimate(); }

}  // namespace regret::coq
