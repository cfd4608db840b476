#include "regretcheck/algebra/antiderivative.hpp"

#include <algorithm>

#include "regretcheck/expr/derivative.hpp"

namespace regret {
namespace {

class Integrator {
 public:
  Integrator(std::string x, Algebra& algebra) : x_(std::move(x)), algebra_(algebra) {}

  std::optional<Expr> of(const Poly& f) {
    std::map<Monomial, Poly> groups;
    for (const auto& [monomial, coefficient] : f) {
      auto [own, rest] = separate(monomial, x_);
      groups[own].emplace(std::move(rest), coefficient);
    }
    std::vector<Expr> terms;
    for (const auto& [own, coefficient] : groups) {
      // An entry that is still empty is being worked on: meeting it again means going in circles.
      const auto [place, added] = known_.try_emplace(own);
      if (added && known_.size() < kMostTerms && depth_ < kDeepest) {
        ++depth_;
        place->second = of(own);
        --depth_;
      }
      if (!place->second) return std::nullopt;
      terms.push_back(to_expr(coefficient) * *place->second);
    }
    return add(terms);
  }

 private:
  static constexpr std::size_t kMostTerms = 2000;
  static constexpr int kDeepest = 100;

  std::optional<Expr> of(const Expr& f) { return of(algebra_.normal(f)); }

  std::optional<Expr> slope(const Expr& e) {
    const std::optional<Expr> d = derivative(e, x_);
    return d ? std::optional(algebra_.simplify(*d)) : std::nullopt;
  }

  bool is_linear(const Expr& e) {
    const std::optional<Expr> d = slope(e);
    return d && !d->depends_on(x_) && !d->is_zero();
  }

  Expr power_rule(const Expr& u, const Rational& exponent) {
    if (exponent != -1) return pow(u, exponent + 1) / (exponent + 1);
    return ln(algebra_.sign(u) == Sign::Negative ? -u : u);
  }

  std::optional<Expr> of(const Monomial& monomial) {
    if (monomial.empty()) return Expr::symbol(x_);
    Monomial linear, exponentials;
    for (const auto& factor : monomial) {
      const auto& [atom, exponent] = factor;
      const std::optional<Expr> d = slope(atom);
      if (!d || d->is_zero()) return std::nullopt;
      const Expr others = to_expr(Term{1, monomial * raised({factor}, -1)});
      if (const Expr ratio = algebra_.simplify(others / *d); !ratio.depends_on(x_))
        return ratio * power_rule(atom, exponent);
      if (!d->depends_on(x_)) linear.push_back(factor);
      if (atom.is(Function::Exp)) exponentials.push_back(factor);
    }
    // x^a, which the normal form writes as exp(a*ln(x)).
    const Expr whole = to_expr(Term{1, monomial}), raised_once = Expr::symbol(x_) * whole;
    if (const auto d = exponentials.empty() ? std::nullopt : slope(raised_once)) {
      if (const Expr ratio = algebra_.simplify(*d / whole); !ratio.depends_on(x_) && !ratio.is_zero())
        return raised_once / ratio;
    }
    for (const auto& factor : monomial) {
      const auto& [atom, exponent] = factor;
      if ((atom.is(Function::Ln) || atom.is(Function::Phi)) && exponent > 0 && is_integer(exponent)) {
        return by_parts(pow(atom, exponent), of(Poly{{monomial * raised({factor}, -1), 1}}));
      }
    }
    if (linear.size() + exponentials.size() < monomial.size()) return std::nullopt;
    if (!exponentials.empty()) return with_exponential(linear, to_expr(Term{1, exponentials}));
    return of_linear_forms(linear);
  }

  // The integral of u dv.
  std::optional<Expr> by_parts(const Expr& u, const std::optional<Expr>& v) {
    const std::optional<Expr> rest = v ? of(*v * *slope(u)) : std::nullopt;
    return rest ? std::optional(u * *v - *rest) : std::nullopt;
  }

  std::optional<Expr> with_exponential(const Monomial& powers, const Expr& exponential) {
    const Expr x = Expr::symbol(x_);
    const Rational degree = exponent_of(powers, x);
    if (powers.size() != (degree == 0 ? 0U : 1U) || degree < 0 || !is_integer(degree)) return std::nullopt;
    const Expr rate = *slope(exponential[0]);
    if (!rate.depends_on(x_)) return degree == 0 ? exponential / rate : by_parts(pow(x, degree), exponential / rate);
    if (!is_linear(rate)) return std::nullopt;
    // A Gaussian: the exponent's slope is -precision (x - mean).
    const Expr precision = -*slope(rate);
    const Expr mean = substitute(rate, {{x_, 0}}) / precision;
    if (degree == 0) {
      return substitute(exponential, {{x_, mean}}) * sqrt(2 * Expr::pi() / precision) *
             normal_cdf(sqrt(precision) * (x - mean));
    }
    const std::optional<Expr> centred = by_parts(pow(x, degree - 1), -exponential / precision);
    const std::optional<Expr> rest = of(mean * pow(x, degree - 1) * exponential);
    return centred && rest ? std::optional(*centred + *rest) : std::nullopt;
  }

  // Two or more. One form is u = scale * v + offset in terms of another, which removes u or lowers a denominator.
  std::optional<Expr> of_linear_forms(Monomial forms) {
    std::ranges::sort(forms, {}, [](const auto& form) { return std::pair(!is_integer(form.second), -form.second); });
    if (forms.size() < 2 || !is_integer(forms[0].second)) return std::nullopt;
    const auto& [u, m] = forms[0];
    const auto& [v, n] = forms[1];
    const Expr scale = *slope(u) / *slope(v);
    const Expr offset = algebra_.simplify(u - scale * v);
    if (m > 0 && forms.size() == 2) {
      const auto degree = small_integer(m, 200);
      std::vector<Expr> terms;
      for (long j = 0; degree && j <= *degree; ++j) {
        terms.push_back(*exact_binomial(*degree, j) * pow(scale, j) * pow(offset, *degree - j) * power_rule(v, n + j) /
                        *slope(v));
      }
      return degree ? std::optional(add(terms)) : std::nullopt;
    }
    const auto shifted = [&](int du, int dv) {
      Term term;
      for (const auto& form : forms) term.monomial = term.monomial * Monomial{form};
      if (du != 0) term.monomial = term.monomial * Monomial{{u, du}};
      if (dv != 0) term.monomial = term.monomial * Monomial{{v, dv}};
      return to_expr(term);
    };
    if (n >= 0 || !is_integer(n)) return std::nullopt;
    if (m > 0) return of(scale * shifted(-1, 1) + offset * shifted(-1, 0));
    if (offset.is_zero()) return of(shifted(1, -1) / scale);
    return of((shifted(1, 0) - scale * shifted(0, 1)) / offset);
  }

  std::string x_;
  Algebra& algebra_;
  std::map<Monomial, std::optional<Expr>> known_;
  int depth_ = 0;
};

}  // namespace

std::optional<Expr> antiderivative(const Poly& f, const std::string& x, Algebra& algebra) {
  return Integrator(x, algebra).of(f);
}

}  // namespace regret
