#include "regretcheck/algebra/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <nlohmann/json.hpp>
#include <numeric>
#include <unordered_set>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/long_sum.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/expr/quadrature.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

// A long polynomial in something like ln(3) - ln(2) only grows, by the square of its degree, when multiplied out.
bool has_many_high_powers(const Expr& e) {
  static constexpr long kMany = 32;
  return e.size() > kMany * kMany && std::ranges::count_if(subterms(e), [](const Expr& node) {
                                       return node.is(Kind::Pow) && node[0].is(Kind::Add) &&
                                              node[0].contains(Kind::Call) && node[1].is(Kind::Number) &&
                                              node[1].number() > kMany;
                                     }) > kMany;
}

Expr simplest(const Expr& e) {
  if (e.is(Kind::Number)) return e;
  if (has_many_high_powers(e)) return expand(e);
  try {
    return Algebra().simplify(e);
  } catch (const TooLarge&) {
    return expand(e);
  }
}

// Raises the working precision until the ball has `bits` correct bits.
Ball refine(const Expr& e, long bits) {
  const bool costly = e.contains(Kind::Sum) || e.contains(Kind::Integral);
  const long most = costly ? 2 * bits + 256 : 4 * bits + (1 << 16);
  // The cost of d nested integrals grows as the precision to the power d, so they get no more than they seem to need.
  const bool sparing = e.contains(Kind::Integral);
  for (long working = bits + (sparing ? 8 : 32), first = working;;) {
    Ball ball = enclose(e, working);
    if (ball.accurate_bits() >= bits) return ball;
    checkpoint();
    if (working < most) {
      const bool nearly = sparing && working == first && ball.accurate_bits() > 0;
      working = std::min(nearly ? working + bits - ball.accurate_bits() + 16 : 2 * working, most);
      continue;
    }
    if (ball.is_finite()) throw Undecided(fmt::format("cannot pin down {} with {} bits", excerpt(e), most));
    if (e.contains(Kind::Integral)) {
      throw Undecided(
          fmt::format("cannot enclose the integral in {} within the limits of quadrature: {} bits, or {} if nested, "
                      "and {} evaluations",
                      excerpt(e), kMaxQuadratureBits, kMaxNestedQuadratureBits, kMaxQuadratureEvaluations));
    }
    throw TooLarge(fmt::format(
        "{} is past the limits of evaluation: a sum has at most {} terms, unless they are smooth and {} bits "
        "will do, and an exponent at most {} bits",
        excerpt(e), kMaxSumTerms, kMaxContourBits, most));
  }
}

int sign_of_defined(const Expr& e) {
  if (e.is(Kind::Number)) return e.number().sign();
  if (!e.contains(Kind::Integral)) {
    if (const auto sign = enclose(e, 96).sign()) return *sign;
    // Neighbouring large numbers take as many bits to tell apart as to write.
    std::size_t bits = 0;
    for (const Expr& node : subterms(e)) bits = std::max(bits, node.is(Kind::Number) ? bit_size(node.number()) : 0);
    if (const auto sign = bits > 64 && bits < 50'000 ? enclose(e, static_cast<long>(bits) + 96).sign() : std::nullopt)
      return *sign;
  }
  return refine(simplest(e), 4).sign().value();
}

// Establishes, operands first, that closed expressions have values.
class Definedness {
 public:
  void require(const Expr& e) {
    if (!e.is_closed()) throw InputError(fmt::format("{} has no value", e.symbols().front()));
    if ((e.args().empty() && !e.is(Kind::Named)) || checked_.contains(e)) return;
    checkpoint();
    const bool binds = e.is(Kind::Sum) || e.is(Kind::Integral);
    for (std::size_t i = 0; i < (binds ? 2 : e.args().size()); ++i) require(e[i]);
    if (const Cond domain = domain_of(e); !holds(domain)) {
      const Cond& unmet = domain.type != Cond::Type::And
                              ? domain
                              : *std::ranges::find_if_not(domain.parts, [&](const Cond& part) { return holds(part); });
      const bool infinite = e.is(Function::Kl) && unmet.type == Cond::Type::Or;
      throw Undefined(fmt::format("{} is undefined: it {}", excerpt(e),
                                  infinite ? "would be infinite" : "needs " + excerpt(unmet)));
    }
    if (e.is(Kind::Named)) require(unfold(e));
    if (binds && !Algebra().evidently_defined(e)) require_body(e);
    checked_.insert(e);
  }

  bool holds(const Cond& cond) {
    const auto part = [&](const Cond& inner) { return holds(inner); };
    switch (cond.type) {
      case Cond::Type::And:
        return std::ranges::all_of(cond.parts, part);
      case Cond::Type::Or:
        return std::ranges::any_of(cond.parts, part);
      case Cond::Type::Not:
        return !holds(cond.parts.front());
      case Cond::Type::Compare:
        break;
    }
    return regret::holds(cond.relation, compare(cond.left, cond.right));
  }

  int compare(const Expr& x, const Expr& y) {
    require(x);
    require(y);
    return x == y ? 0 : sign_of_defined(x - y);
  }

 private:
  void require_body(const Expr& e) {
    if (!has_requirement(e[2]) && enclose(e, 64).is_finite()) return;
    const auto require_at = [&](const Expr& point) { Definedness().require(substitute(e[2], {{e.name(), point}})); };
    if (e.is(Kind::Integral)) {
      constexpr int kProbes = 60;
      for (int i = 0; i <= kProbes; ++i) require_at(simplest(e[0] + (e[1] - e[0]) * i / kProbes));
      throw Undecided(fmt::format("cannot tell whether the integrand of {} is defined throughout", excerpt(e)));
    }
    const bool one_by_one = has_requirement(e[2]);
    if (sign_of_defined(e[1] - e[0] - (one_by_one ? kMostChecked : kMaxSumTerms)) >= 0) throw too_many_terms(e);
    const Expr first = simplest(e[0]);
    long checked = 0;
    // Halving finds the few terms of which a ball cannot tell.
    const std::function<void(long, long)> require_terms = [&](long from, long to) {
      if (from == to && ++checked > kMostChecked) throw too_many_terms(e);
      if (from == to) return require_at(first + from);
      if (!one_by_one && enclose(e.with({first + from, first + to, e[2]}), 64).is_finite()) return;
      require_terms(from, std::midpoint(from, to));
      require_terms(std::midpoint(from, to) + 1, to);
    };
    if (sign_of_defined(e[1] - e[0]) >= 0) require_terms(0, std::lround(Value(e[1] - e[0]).to_double()));
  }

  static constexpr long kMostChecked = 100'000;

  static TooLarge too_many_terms(const Expr& sum) {
    return TooLarge(fmt::format(
        "{} passes the limit of {} terms that are not smooth, or of {} that must each be checked for a value",
        excerpt(sum), kMaxSumTerms, kMostChecked));
  }

  static bool has_requirement(const Expr& e) {
    return e.contains(Kind::Named) && std::ranges::any_of(subterms(e), [](const Expr& node) {
             if (node.is(Kind::Sum) || node.is(Kind::Integral)) return has_requirement(node[2]);
             if (!node.is(Kind::Named)) return false;
             const bool ignores_an_argument = node.definition()->body.symbols().size() < node.args().size();
             return ignores_an_argument || !node.definition()->requirement.is_trivial() ||
                    has_requirement(unfold(node));
           });
  }

  std::unordered_set<Expr> checked_;
};

}  // namespace

Value::Value(const Expr& closed) {
  Definedness().require(closed);
  expr_ = simplest(closed);
}

Value Value::infinity() {
  Value value;
  value.infinite_ = true;
  return value;
}

std::optional<Expr> Value::exact() const {
  return infinite_ || expr_.contains(Kind::Integral) ? std::nullopt : std::optional(expr_);
}

std::optional<Rational> Value::rational() const {
  return !infinite_ && expr_.is(Kind::Number) ? std::optional(expr_.number()) : std::nullopt;
}

Ball Value::ball(long bits) const { return infinite_ ? Ball::unknown(bits) : refine(expr_, bits); }

std::string Value::decimal(long digits) const {
  if (digits < 1 || digits > kMaxDigits)
    throw TooLarge(fmt::format("digits must be from 1 to the limit of {}, not {}", kMaxDigits, digits));
  return infinite_ ? "inf" : ball(digits * 3322 / 1000 + 16).decimal(digits).value();
}

double Value::to_double() const { return infinite_ ? std::numeric_limits<double>::infinity() : ball(64).to_double(); }

Json to_json(const Value& value, long digits) {
  const std::optional<Expr> exact = value.exact();
  return {{"exact", exact ? Json(to_string(*exact)) : Json()}, {"decimal", value.decimal(digits)}};
}

int compare(const Expr& x, const Expr& y) { return Definedness().compare(x, y); }
bool holds(const Cond& closed) { return Definedness().holds(closed); }

}  // namespace regret
