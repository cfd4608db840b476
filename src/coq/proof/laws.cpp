// One step towards the normal form for each function, as in algebra/laws.cpp.
#include <fmt/format.h>

#include <algorithm>

#include "regretcheck/coq/notation.hpp"
#include "regretcheck/coq/proof/context.hpp"

namespace regret::coq {
namespace {

Lemma arithmetic(const Expr& a, const Expr& b) { return linear(equation(a, b), {}); }

// base^exponent with Coq's `power`, whatever the exponent is.
Expr general_power(const Expr& base, const Rational& exponent) {
  return raise(base, Expr::node(Kind::Add, {exponent}));
}

class Law {
 public:
  Law(Context& context, const Expr& leaf) : context_(context), algebra_(context.algebra), leaf_(leaf), x_(leaf[0]) {}

  Lemma find() {
    using enum Function;
    if (leaf_.is(Kind::Pow)) return leaf_[1] == Expr(-1) ? reciprocal() : leaf_[1].is(Kind::Number) ? root() : power();
    if (!leaf_.is(Kind::Call)) return law_of_binding(context_, leaf_);
    if (algebra_.normal(leaf_) == single(leaf_)) return nullptr;
    switch (leaf_.function()) {
      case Sqrt:
        return is(raise(x_, Rational(1) / 2), "sqrt_as_power", {has(x_, Sign::NonNegative)});
      case Ln: {
        const Expr value = to_expr(algebra_.normal(leaf_));
        return value.is(Ln) ? congruent({value[0]}) : is(value, "ln_is", {same(x_, exp(value))});
      }
      case Exp:
        return exponential();
      case Floor:
      case Ceil:
        return rounded(leaf_.is(Floor) ? "floor" : "ceil");
      case Kl:
        return divergence();
      case Factorial:
        return factorial();
      case Binomial:
        return binomial();
      default:
        return leaf_.is(Phi) || leaf_.is(Abs) ? symmetric() : choice();
    }
  }

 private:
  Lemma is(const Expr& value, const std::string& lemma, std::vector<Lemma> from) const {
    return applied(equation(leaf_, value), lemma, std::move(from));
  }
  Lemma has(const Expr& e, Sign sign) const { return require(context_, {e, sign}); }
  Lemma same(const Expr& a, const Expr& b) const { return equal(context_, a, b); }

  Lemma congruent(const std::vector<Expr>& args) const {
    if (args == leaf_.args()) return nullptr;
    std::vector<Lemma> from;
    from.reserve(args.size());
    for (std::size_t i = 0; i < args.size(); ++i) from.push_back(same(leaf_[i], args[i]));
    return is(leaf_.with(args), args.size() == 1 ? "same_argument" : "same_two_arguments", from);
  }

  Lemma simplified() const {
    std::vector<Expr> args;
    for (const Expr& arg : leaf_.args()) args.push_back(algebra_.simplify(arg));
    if (leaf_.is(Kind::Pow) && args[1].is(Kind::Number)) args[1] = leaf_[1];
    return congruent(args);
  }

  Lemma reciprocal() const {
    const Term factors = algebra_.factor(algebra_.normal(x_));
    if (factors.coefficient == 0) throw Undefined("division by 0");
    const Expr value = product_of({1 / factors.coefficient, raised(factors.monomial, -1)});
    return value == leaf_ ? nullptr : is(value, "inverse_is", {same(times(x_, value), 1)});
  }

  Lemma root() const {
    const Rational& exponent = leaf_[1].number();
    const Integer order = denominator(exponent);
    if (exponent < 0)
      return is(inverse(raise(x_, -exponent)), "power_opposite",
                {has(x_, Sign::Positive), arithmetic(exponent, opposite(-exponent))});
    if (order == 1 || order > kMaxPlainExponent || numerator(exponent) > kMaxPlainExponent) return simplified();
    if (numerator(exponent) > 1) return as_power_of(context_, leaf_, 1 / Rational(order));
    const Expr value = product_of(algebra_.factor(algebra_.normal(leaf_)));
    if (value == leaf_) return nullptr;
    if (value.is(Kind::Pow) && value[1] == leaf_[1] && algebra_.is_zero(algebra_.normal(x_ - value[0])))
      return congruent(value.args());
    return is(value, "root_is " + order.str(),
              {has(value, Sign::NonNegative), arithmetic(times(order, exponent), 1), same(raise(value, order), x_)});
  }

  Lemma power() const {
    const Expr& y = leaf_[1];
    if (const auto value = as_constant(algebra_.normal(y))) {
      const Expr written = raise(x_, *value);
      if (!is_plain_power(written)) return congruent(written.args());
      const std::string size = to_string(abs(*value));
      return *value == -1 ? is(written, "power_minus_1", {same(y, -1)})
                          : is(written, (*value < 0 ? "power_negative " : "power_natural ") + size, {same(y, *value)});
    }
    const Sign side = algebra_.sign(x_);
    if (side == Sign::Positive) return is(exp(times(y, ln(x_))), "power_as_exp", {has(x_, side)});
    if (side == Sign::Zero && algebra_.sign(y) == Sign::Positive)
      return is(0, "power_of_0", {has(x_, side), has(y, Sign::Positive)});
    return simplified();
  }

  Lemma exponential() const {
    const Poly& p = algebra_.normal(x_);
    if (p.empty()) return is(1, "exp_of_0", {same(x_, 0)});
    if (p.size() > 1) {
      const Poly front(p.begin(), std::next(p.begin(), static_cast<long>(p.size() / 2)));
      const Expr a = to_expr(front), b = to_expr(p - front);
      return is(times(exp(a), exp(b)), "exp_of_sum", {same(x_, plus(a, b))});
    }
    const Rational& scale = p.begin()->second;
    const Expr part = to_expr(Term{1, p.begin()->first});
    if (part.is(Function::Ln))
      return is(general_power(part[0], scale), "exp_of_ln",
                {has(part[0], Sign::Positive), same(x_, times(scale, part))});
    return scale == 1 ? congruent({part})
                      : is(general_power(exp(part), scale), "exp_of_multiple", {same(x_, times(scale, part))});
  }

  Lemma rounded(const std::string& name) const {
    const Poly& value = algebra_.normal(leaf_);
    const Poly& p = algebra_.normal(x_);
    Poly shift;
    std::ranges::copy_if(p, std::inserter(shift, shift.end()),
                         [&](const auto& term) { return algebra_.is_whole({term}); });
    const Expr n = to_expr(shift);
    if (shift == p) return is(n, name + "_of_whole", {whole(context_, n), same(x_, n)});
    if (const auto number = as_constant(value)) {
      const Expr gap = leaf_.is(Function::Floor) ? minus(x_, *number) : minus(*number, x_);
      return is(*number, name + "_is",
                {whole(context_, *number), has(gap, Sign::NonNegative), has(minus(gap, 1), Sign::Negative)});
    }
    const Expr rest = algebra_.simplified(p - shift);
    return shift.empty()
               ? congruent({rest})
               : is(plus(n, leaf_.with({rest})), name + "_shifted", {whole(context_, n), same(x_, plus(n, rest))});
  }

  Lemma choice() const {
    const bool is_step = leaf_.is(Function::Step);
    const Expr turn = is_step ? x_ : minus(x_, leaf_[1]);
    const Sign side = algebra_.sign(turn);
    const bool up = implies(side, Sign::NonNegative);
    if (is_step ? !up && side != Sign::Negative : !is_one_sided(side)) return simplified();
    const std::string name = is_step ? "step" : leaf_.is(Function::Max) ? "max" : "min";
    const Expr value = is_step ? Expr(up ? 1 : 0) : leaf_[up == leaf_.is(Function::Max) ? 0 : 1];
    return is(value, name + (up ? "_above" : "_below"),
              {has(turn, up        ? Sign::NonNegative
                         : is_step ? Sign::Negative
                                   : Sign::NonPositive)});
  }

  // The normal form picks one of x and -x as the argument of abs and of Phi.
  Lemma symmetric() const {
    const Sign side = algebra_.sign(x_);
    if (leaf_.is(Function::Abs) && is_one_sided(side)) {
      const bool up = implies(side, Sign::NonNegative);
      return is(up ? x_ : opposite(x_), up ? "abs_above" : "abs_below",
                {has(x_, up ? Sign::NonNegative : Sign::NonPositive)});
    }
    if (side == Sign::Zero) return is(Rational(1) / 2, "Phi_of_0", {has(x_, side)});
    const Expr kept = atoms_of(algebra_.normal(leaf_)).at(0);
    if (algebra_.is_zero(algebra_.normal(x_ - kept[0]))) return congruent(kept.args());
    const Lemma mirrored = same(x_, opposite(kept[0]));
    return leaf_.is(Function::Abs) ? is(kept, "abs_mirrored", {mirrored})
                                   : is(minus(1, kept), "Phi_mirrored", {mirrored});
  }

  Lemma divergence() const {
    const Expr& q = leaf_[1];
    if (algebra_.is_zero(algebra_.normal(x_ - q))) return is(0, "kl_of_same", {same(x_, q)});
    std::vector<Expr> terms;
    std::vector<Lemma> from;
    for (const auto& [a, b] : {std::pair(x_, q), std::pair(minus(1, x_), minus(1, q))}) {
      const Sign side = algebra_.sign(a);
      if (side != Sign::Zero && allows(side, Sign::Zero)) return simplified();
      const Expr term = times(a, ln(over(a, b)));
      terms.push_back(side == Sign::Zero ? 0 : term);
      from.push_back(side == Sign::Zero ? applied(equation(term, 0), "times_0", {has(a, side)}) : same(term, term));
    }
    return is(plus(terms[0], terms[1]), "sum_of_same", from);
  }

  Lemma factorial() const {
    const Poly& n = algebra_.normal(x_);
    if (const auto number = as_constant(n)) {
      const Expr value = algebra_.simplify(leaf_);
      if (!value.is(Kind::Number) || *number > kLargestFactorial) return simplified();
      return is(value,
                fmt::format("factorial_is {} ({})%Z $0 ltac:(computed)", to_string(*number), to_string(value.number())),
                {same(x_, *number)});
    }
    const Rational shift = n.begin()->first.empty() ? n.begin()->second : Rational(0);
    if (shift == 0 || algebra_.normal(leaf_) == single(leaf_.with({algebra_.simplified(n)}))) return simplified();
    const Expr next = to_expr(n - constant(shift.sign()));
    const Expr& smaller = shift > 0 ? next : x_;
    return is(shift > 0 ? times(x_, leaf_.with({next})) : over(leaf_.with({next}), next),
              shift > 0 ? "factorial_down" : "factorial_up",
              {whole(context_, smaller), has(smaller, Sign::NonNegative),
               shift > 0 ? same(x_, plus(next, 1)) : same(next, plus(x_, 1))});
  }

  Lemma binomial() const {
    constexpr int kFewFactors = 32;
    const Expr& k = leaf_[1];
    const Expr spare = minus(x_, k);
    const auto size = as_constant(algebra_.normal(k));
    const auto factorial_of = [](const Expr& e) { return Expr::call(Function::Factorial, {e}); };
    if (algebra_.sign(spare) == Sign::Negative) return is(0, "choose_too_many", {has(spare, Sign::Negative)});
    if (const auto n = as_constant(algebra_.normal(x_)); n && size && *n <= kLargestFactorial) {
      const Rational value = *as_constant(algebra_.normal(leaf_));
      return is(value,
                fmt::format("choose_is {} {} ({})%Z $0 $1 ltac:(computed)", to_string(*size), to_string(*n - *size),
                            to_string(value)),
                {same(k, *size), same(spare, *n - *size)});
    }
    if (size && (!spare.is_closed() || *size <= kFewFactors) &&
        !to_expr(algebra_.normal(leaf_)).contains(Function::Factorial)) {
      if (*size == 0) return is(1, "choose_none", {has(x_, Sign::NonNegative), same(k, 0)});
      const Expr fewer = *size - 1;
      return is(over(times(leaf_.with({x_, fewer}), minus(x_, fewer)), *size), "choose_next",
                {whole(context_, x_), whole(context_, fewer), has(fewer, Sign::NonNegative), same(k, *size),
                 arithmetic(*size, plus(fewer, 1))});
    }
    if (!implies(algebra_.sign(spare), Sign::NonNegative)) return simplified();
    return is(over(factorial_of(x_), times(factorial_of(k), factorial_of(spare))), "choose_by_factorials",
              {has(spare, Sign::NonNegative)});
  }

  Context& context_;
  Algebra& algebra_;
  const Expr& leaf_;
  const Expr& x_;
};

}  // namespace

Lemma law(Context& context, const Expr& leaf) {
  if (leaf.args().empty()) return nullptr;
  // A lazy lemma cannot be null, so an atom's is the trivial one.
  const Lazy work([&context, leaf] {
    const Lemma step = Law(context, leaf).find();
    return step ? step : applied({}, "trivially");
  });
  const Lemma step = Lazy(context.laws.try_emplace(leaf, work).first->second)();
  return step->states.is_trivial() ? nullptr : step;
}

Lemma as_power_of(Context& context, const Expr& leaf, const Rational& exponent) {
  const Rational n = leaf[1].number() / exponent;
  return applied(equation(leaf, raise(raise(leaf[0], exponent), n)), "power_of_multiple " + to_string(n),
                 {require(context, {leaf[0], Sign::NonNegative}), linear(says({exponent, Sign::Positive}), {}),
                  arithmetic(leaf[1], times(n, exponent))});
}

Expr product_of(const Term& term) {
  std::vector<Expr> factors;
  if (term.coefficient != 1 || term.monomial.empty()) factors.emplace_back(term.coefficient);
  for (const auto& [atom, exponent] : term.monomial) {
    const Rational size = abs(exponent);
    const bool plain = std::max(numerator(size), denominator(size)) <= kMaxPlainExponent;
    const Expr unit = !plain             ? raise(atom, size)
                      : is_integer(size) ? atom
                                         : raise(atom, 1 / Rational(denominator(size)));
    const Integer count = plain ? numerator(exponent) : Integer(exponent.sign());
    factors.push_back(count == 1 ? unit : raise(unit, count));
  }
  return factors.size() == 1 ? factors.front() : Expr::node(Kind::Mul, factors);
}

}  // namespace regret::coq
