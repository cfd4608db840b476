#include "regretcheck/sim/formula.hpp"

#include <algorithm>
#include <cmath>

#include "regretcheck/expr/evaluate.hpp"

namespace regret {
namespace {

using Arguments = std::span<const double>;

constexpr long kFormulaBits = 128;

/// For what doubles have no function for.
Formula through_balls(const Expr& e, const std::vector<std::string>& variables) {
  return [=](Arguments point) {
    Bindings values;
    for (std::size_t i = 0; i < variables.size(); ++i) values[variables[i]] = Rational(point[i]);
    return enclose(substitute(e, values), kFormulaBits).to_double();
  };
}

}  // namespace

Formula compile_formula(const Expr& e, const std::vector<std::string>& variables) {
  if (e.is_closed()) return [value = enclose(e, kFormulaBits).to_double()](Arguments) { return value; };
  if (e.is(Kind::Named)) return compile_formula(unfold(e), variables);
  if (e.is(Kind::Symbol)) {
    const auto index = std::find(variables.begin(), variables.end(), e.name()) - variables.begin();
    return [index](Arguments point) { return point[index]; };
  }
  const auto unary = [&](auto operation) -> Formula {
    return [operation, x = compile_formula(e[0], variables)](Arguments point) { return operation(x(point)); };
  };
  const auto fold = [&](auto operation) {
    Formula result = compile_formula(e[0], variables);
    for (std::size_t i = 1; i < e.args().size(); ++i) {
      result = [operation, x = std::move(result), y = compile_formula(e[i], variables)](Arguments point) {
        return operation(x(point), y(point));
      };
    }
    return result;
  };
  if (e.is(Kind::Add)) return fold(std::plus());
  if (e.is(Kind::Mul)) return fold(std::multiplies());
  if (e.is(Kind::Div)) return fold(std::divides());
  if (e.is(Kind::Neg)) return unary(std::negate());
  if (e.is(Kind::Pow)) return fold([](double x, double y) { return std::pow(x, y); });
  if (e.is(Function::Min)) return fold([](double x, double y) { return std::min(x, y); });
  if (e.is(Function::Max)) return fold([](double x, double y) { return std::max(x, y); });
  if (e.is(Function::Ln)) return unary([](double x) { return std::log(x); });
  if (e.is(Function::Exp)) return unary([](double x) { return std::exp(x); });
  if (e.is(Function::Sqrt)) return unary([](double x) { return std::sqrt(x); });
  if (e.is(Function::Abs)) return unary([](double x) { return std::abs(x); });
  return through_balls(e, variables);
}

}  // namespace regret
