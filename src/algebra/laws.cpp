// The members of Algebra that know the laws of the functions.
#include <algorithm>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

constexpr long kMostShifts = 32;  // of a factorial's argument, or factors of a binomial

Monomial primes_of(const Rational& x) {
  Monomial primes;
  for (const auto& [prime, power] : prime_factors(numerator(x))) primes = primes * Monomial{{prime, power}};
  for (const auto& [prime, power] : prime_factors(denominator(x))) primes = primes * Monomial{{prime, -power}};
  return primes;
}

bool is_odd(const Rational& n) { return is_integer(n) && !is_integer(n / 2); }

Rational constant_term(const Poly& p) {
  return !p.empty() && p.begin()->first.empty() ? p.begin()->second : Rational(0);
}

}  // namespace

Poly Algebra::opaque(Function function, const Poly& x) { return single(Expr::call(function, {simplified(x)})); }

Poly Algebra::call(Function function, const Poly& x, const Poly& y) {
  using enum Function;
  switch (function) {
    case Ln:
      return logarithm(x);
    case Exp:
      return exponential(x);
    case Sqrt:
      return root(x, Rational(1) / 2);
    case Floor:
    case Ceil:
      return rounded(function, x);
    case Kl:
      return divergence(x, y);
    case Factorial:
      return factorial(x);
    case Binomial:
      return binomial(x, y);
    default:
      if (function >= FirstSpecial) return special(function, x);
  }
  const Sign side = sign(function == Min || function == Max ? x - y : x);
  const bool up = implies(side, Sign::NonNegative);
  if (function == Step) return up || side == Sign::Negative ? constant(up ? 1 : 0) : opaque(Step, x);
  if (function == Min || function == Max) {
    if (is_one_sided(side)) return up == (function == Max) ? x : y;
    return single(Expr::call(function, {simplified(x), simplified(y)}));
  }
  const bool positive = is_one_sided(side) ? up : x.rbegin()->second > 0;
  if (function == Abs)
    return is_one_sided(side) ? scaled(x, positive ? 1 : -1) : opaque(Abs, scaled(x, positive ? 1 : -1));
  // Phi is kept in its lower tail, where it is small and known to full relative accuracy.
  if (side == Sign::Zero) return constant(Rational(1) / 2);
  return positive ? constant(1) - opaque(Phi, scaled(x, -1)) : opaque(Phi, x);
}

// Its only law is a value that Arb gives exactly, such as cos(0) or sin(pi/2).
Poly Algebra::special(Function function, const Poly& x) {
  constexpr long kBits = 64;
  const Special& row = *special_of(Expr::call(function, {0}));
  const auto at = as_constant(x), turns = as_constant(product(x, power(single(Expr::pi()), -1)));
  const Ball value = at                                    ? row(Ball(*at, kBits))
                     : turns && row.at_pi_times != nullptr ? row.at_pi_times(Ball(*turns, kBits)).real()
                                                           : Ball::unknown(kBits);
  const auto ends = value.is_exact() ? value.ends() : std::nullopt;
  return ends ? constant(ends->first) : opaque(function, x);
}

Poly Algebra::general_power(const Poly& base, const Poly& exponent) {
  if (const auto value = as_constant(exponent)) return power(base, *value);
  const Sign side = sign(base);
  if (side == Sign::Positive) return exponential(product(exponent, logarithm(base)));
  if (side == Sign::Zero && sign(exponent) == Sign::Positive) return {};
  return single(Expr::node(Kind::Pow, {simplified(base), simplified(exponent)}));
}

// x, which is not negative (or, if `nonzero`, is positive), as a product of powers of atoms that are not either.
// Factors of unknown sign stay together as one atom.
Term Algebra::nonnegative_factors(const Poly& x, bool nonzero) {
  Term whole = factor(x);
  if (whole.coefficient == 0) return whole;
  Term sure{abs(whole.coefficient)};
  Term doubtful{whole.coefficient.sign()};
  Monomial vanishing;  // not negative, but where one is 0 the doubtful ones may have any sign
  const auto negative_of = [&](const Expr& atom) { return to_expr(scaled(normal(atom), -1)); };
  for (auto [atom, exponent] : whole.monomial) {
    const Sign side = facts_.sign(atom) & (is_integer(exponent) ? Sign::Any : Sign::NonNegative);
    if (!is_one_sided(side) && is_odd(exponent)) {
      doubtful.monomial.emplace_back(atom, exponent);
      continue;
    }
    if (!is_one_sided(side)) {
      atom = abs(atom);
    } else if (!implies(side, Sign::NonNegative)) {
      atom = negative_of(atom);
      if (is_odd(exponent)) doubtful.coefficient = -doubtful.coefficient;
    }
    Monomial& part = nonzero || exponent < 0 || !allows(side, Sign::Zero) ? sure.monomial : vanishing;
    part = part * Monomial{{atom, exponent}};
  }
  if (doubtful.monomial.empty() && doubtful.coefficient > 0) return {sure.coefficient, sure.monomial * vanishing};
  doubtful.monomial = doubtful.monomial * vanishing;
  if (doubtful.monomial.empty()) throw Undefined("a root or logarithm of a negative number");
  if (doubtful.monomial.size() == 1 && vanishing.empty()) {
    const auto& [atom, exponent] = doubtful.monomial.front();
    return {sure.coefficient,
            sure.monomial * Monomial{{doubtful.coefficient > 0 ? atom : negative_of(atom), exponent}}};
  }
  const Expr lump = to_expr(doubtful);
  return {sure.coefficient, sure.monomial * Monomial{{lump, 1}}};
}

Poly Algebra::root(const Poly& base, const Rational& exponent) {
  const Term factors = nonnegative_factors(base, exponent < 0);
  if (factors.coefficient == 0) return power({}, exponent.sign());
  if (const auto exact = exact_power(factors.coefficient, exponent))
    return expanded({*exact, raised(factors.monomial, exponent)});
  return expanded({1, raised(factors.monomial * primes_of(factors.coefficient), exponent)});
}

Poly Algebra::logarithm(const Poly& x) {
  const Term factors = nonnegative_factors(x, true);
  if (factors.coefficient == 0) throw Undefined("the logarithm of 0");
  Poly total;
  for (const auto& [prime, power] : primes_of(factors.coefficient)) add_to(total, single(ln(prime)), power);
  for (const auto& [atom, exponent] : factors.monomial) {
    add_to(total,
           atom.is(Function::Exp)  ? normal(atom[0])
           : atom.is(Kind::Number) ? logarithm(constant(atom.number()))
                                   : single(ln(atom)),
           exponent);
  }
  return total;
}

Poly Algebra::exponential(const Poly& x) {
  Poly result = constant(1);
  for (const auto& [monomial, coefficient] : x) {
    const Expr part = to_expr(Term{1, monomial});
    result = product(result, part.is(Function::Ln) ? power(normal(part[0]), coefficient)
                                                   : Poly{{Monomial{{exp(part), coefficient}}, 1}});
  }
  return result;
}

Poly Algebra::rounded(Function function, const Poly& x) {
  const int up = function == Function::Ceil ? 1 : -1;
  if (const auto value = as_constant(x)) return constant(up > 0 ? ceil(*value) : floor(*value));
  Poly whole;
  for (const auto& term : x) {
    if (is_whole({term})) whole.insert(term);
  }
  if (!whole.empty()) return whole + rounded(function, x - whole);
  const Expr value = simplified(x);
  if (value.is(Kind::Number)) return rounded(function, constant(value.number()));
  std::optional<Rational> near = facts_.interval(value).lo.rational();
  // At more bits than this, one call of Phi or factorial would outlast a deadline.
  if (near && bit_size(*near) > (1 << 15) && (value.contains(Function::Phi) || value.contains(Function::Factorial)))
    near.reset();
  if (near && value.is_closed() && !value.contains(Kind::Integral)) {
    const auto ends = enclose(value, static_cast<long>(bit_size(floor(*near))) + 128).ends();
    near = ends ? std::optional(ends->first) : std::nullopt;
    if (ends && floor(ends->first) == floor(ends->second) && !is_integer(ends->first))
      return constant(floor(*near) + (up > 0 ? 1 : 0));
  }
  for (int shift = 0; near && shift <= 2; ++shift) {
    const Poly n = constant(floor(*near) + shift);
    const Poly gap = scaled(n - x, up);
    if (implies(sign(gap), Sign::NonNegative) && sign(gap - constant(1)) == Sign::Negative) return n;
  }
  return whole + opaque(function, x);
}

Poly Algebra::divergence(const Poly& p, const Poly& q) {
  Poly total;
  for (const auto& [x, y] : {std::pair(p, q), std::pair(constant(1) - p, constant(1) - q)}) {
    const Sign side = sign(x);
    if (side == Sign::Zero) continue;
    if (allows(side, Sign::Zero))
      return is_zero(p - q) ? Poly() : single(Expr::call(Function::Kl, {simplified(p), simplified(q)}));
    add_to(total, product(x, logarithm(x) - logarithm(y)));
  }
  return total;
}

// (n + 2)! is n! (n + 1) (n + 2), and (n - 1)! is n!/n.
Poly Algebra::factorial(const Poly& n) {
  const auto shift = small_integer(constant_term(n), kMostShifts);
  const Poly base = n - constant(constant_term(n));
  if (base.empty() && is_integer(constant_term(n))) {
    if (const auto exact = exact_factorial(floor(constant_term(n)))) return constant(*exact);
  }
  if (base.empty() || !shift || (*shift > 0 && !implies(sign(base), Sign::NonNegative)))
    return opaque(Function::Factorial, n);
  Poly result = opaque(Function::Factorial, base);
  for (long i = 1; i <= *shift; ++i) result = product(result, base + constant(i));
  for (long i = 0; i > *shift; --i) result = product(result, power(base + constant(i), -1));
  return result;
}

Poly Algebra::binomial(const Poly& n, const Poly& k) {
  const auto top = as_constant(n), bottom = as_constant(k);
  if (top && bottom) {
    if (const auto exact = exact_binomial(floor(*top), floor(*bottom))) return constant(*exact);
  }
  if (bottom && *bottom <= kMostShifts) {
    Poly result = constant(1);
    for (long i = 0; i < *bottom; ++i) result = product(result, scaled(n - constant(i), Rational(1) / (i + 1)));
    return result;
  }
  const Sign spare = sign(n - k);
  if (spare == Sign::Negative) return {};
  if (!implies(spare, Sign::NonNegative)) return single(Expr::call(Function::Binomial, {simplified(n), simplified(k)}));
  return product(factorial(n), power(product(factorial(k), factorial(n - k)), -1));
}

}  // namespace regret
