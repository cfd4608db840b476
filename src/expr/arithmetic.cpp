// The operators of expr.hpp.
#include "regretcheck/expr/expr.hpp"

namespace regret {

Expr add(const std::vector<Expr>& terms) {
  Rational constant = 0;
  std::vector<Expr> kept;
  const auto take = [&](const Expr& term) {
    if (term.is(Kind::Number)) {
      constant += term.number();
    } else {
      kept.push_back(term);
    }
  };
  for (const Expr& term : terms) {
    if (!term.is(Kind::Add)) take(term);
    for (std::size_t i = 0; term.is(Kind::Add) && i < term.args().size(); ++i) take(term[i]);
  }
  if (kept.empty()) return constant;
  if (constant != 0) kept.insert(constant > 0 && kept.front().is(Kind::Neg) ? kept.begin() : kept.end(), constant);
  return kept.size() == 1 ? kept.front() : Expr::node(Kind::Add, std::move(kept));
}

Expr multiply(const std::vector<Expr>& factors) {
  Rational constant = 1;
  std::vector<Expr> kept;
  std::vector<Expr> pending(factors.rbegin(), factors.rend());
  while (!pending.empty()) {
    const Expr factor = std::move(pending.back());
    pending.pop_back();
    if (factor.is(Kind::Neg)) constant = -constant;
    if (factor.is(Kind::Neg) || factor.is(Kind::Mul)) {
      pending.insert(pending.end(), factor.args().rbegin(), factor.args().rend());
    } else if (factor.is(Kind::Number) && bit_size(constant) <= kMaxExactBits) {
      constant *= factor.number();
    } else {
      kept.push_back(factor);
    }
  }
  if (kept.empty() || constant == 0) return constant;
  if (constant != 1 && constant != -1) kept.insert(kept.begin(), abs(constant));
  const Expr size = kept.size() == 1 ? kept.front() : Expr::node(Kind::Mul, std::move(kept));
  return constant.sign() < 0 ? -size : size;
}

Expr operator-(const Expr& x) {
  if (x.is(Kind::Number)) return -x.number();
  return x.is(Kind::Neg) ? x[0] : Expr::node(Kind::Neg, {x});
}

Expr operator+(const Expr& x, const Expr& y) { return add({x, y}); }
Expr operator-(const Expr& x, const Expr& y) { return add({x, -y}); }
Expr operator*(const Expr& x, const Expr& y) { return multiply({x, y}); }

Expr operator/(const Expr& x, const Expr& y) {
  if (y.is_zero()) return Expr::node(Kind::Div, {x, y});
  if (x.is(Kind::Number) && y.is(Kind::Number)) return x.number() / y.number();
  if (x.is_zero() || (y.is(Kind::Number) && y.number() == 1)) return x;
  if (x.is(Kind::Neg) || (x.is(Kind::Number) && x.number() < 0)) return -(-x / y);
  return Expr::node(Kind::Div, {x, y});
}

Expr pow(const Expr& base, const Expr& exponent) {
  if (exponent.is(Kind::Number)) {
    if (exponent.number() == 0) return 1;
    if (exponent.number() == 1) return base;
    if (base.is(Kind::Number)) {
      if (const auto power = exact_power(base.number(), exponent.number())) return *power;
    }
  }
  return Expr::node(Kind::Pow, {base, exponent});
}

Expr ln(const Expr& x) { return Expr::call(Function::Ln, {x}); }
Expr exp(const Expr& x) { return Expr::call(Function::Exp, {x}); }
Expr sqrt(const Expr& x) { return Expr::call(Function::Sqrt, {x}); }
Expr abs(const Expr& x) { return Expr::call(Function::Abs, {x}); }
Expr floor(const Expr& x) { return Expr::call(Function::Floor, {x}); }
Expr ceil(const Expr& x) { return Expr::call(Function::Ceil, {x}); }
Expr step(const Expr& x) { return Expr::call(Function::Step, {x}); }
Expr normal_cdf(const Expr& x) { return Expr::call(Function::Phi, {x}); }

Expr min(const Expr& x, const Expr& y) {
  if (x.is(Kind::Number) && y.is(Kind::Number)) return x.number() < y.number() ? x : y;
  return x == y ? x : Expr::call(Function::Min, {x, y});
}

Expr max(const Expr& x, const Expr& y) {
  if (x.is(Kind::Number) && y.is(Kind::Number)) return x.number() < y.number() ? y : x;
  return x == y ? x : Expr::call(Function::Max, {x, y});
}

Expr integral(std::string variable, Expr from, Expr to, Expr body) {
  return Expr::binding(Kind::Integral, std::move(variable), std::move(from), std::move(to), std::move(body));
}

}  // namespace regret
