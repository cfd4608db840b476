// A polynomial that is not negative on a polytope is often a sum of products of the faces' equations (Handelman, 1988).
// Linear programming looks for one. An irrational constant counts as a variable with a narrow range.
#include <algorithm>
#include <cmath>

#include "regretcheck/prover/search/cone.hpp"
#include "regretcheck/prover/search/standard.hpp"
#include "regretcheck/prover/search/tactics/tactics.hpp"

namespace regret::tactic {
namespace {

constexpr long kHighestDegree = 4;
constexpr std::size_t kMostProducts = 4000;

// A polynomial in doubles. A key has three bits for the exponent of each variable, and above them the number of the
// constant factor.
using Sketch = std::map<std::uint64_t, double>;
constexpr std::size_t kConstantShift = 48;

class Sketcher {
 public:
  explicit Sketcher(const std::vector<std::string>& variables) : variables_(variables) {}

  /// The highest degree that each constant factor multiplies. The first is 1.
  std::vector<std::pair<Monomial, long>> constants{{}};

  /// Scaled so that the largest coefficient is 1.
  std::optional<Sketch> operator()(const Poly& p) {
    Rational largest = 0;
    for (const auto& term : p) largest = std::max(largest, abs(term.second));
    Sketch sketch;
    for (const auto& [monomial, coefficient] : p) {
      Monomial closed;
      std::uint64_t key = 0;
      long degree = 0;
      for (const auto& [atom, exponent] : monomial) {
        if (atom.is_closed()) {
          closed.emplace_back(atom, exponent);
          continue;
        }
        const long power = small_integer(exponent, kHighestDegree).value_or(-1);
        degree += power;
        if (!atom.is(Kind::Symbol) || power < 0 || degree > kHighestDegree) return std::nullopt;
        key += power << (3 * (std::ranges::find(variables_, atom.name()) - variables_.begin()));
      }
      auto place = std::ranges::find(constants, closed, &std::pair<Monomial, long>::first);
      if (place == constants.end()) place = constants.emplace(place, closed, 0);
      place->second = std::max(place->second, degree);
      constants[0].second = std::max(constants[0].second, degree);
      sketch[key + ((place - constants.begin()) << kConstantShift)] = (coefficient / largest).convert_to<double>();
    }
    return sketch;
  }

 private:
  const std::vector<std::string>& variables_;
};

struct Product {
  std::vector<Expr> factors;
  Sketch sketch;
};

// Adds `start`, and its products with up to `degree` of the faces.
void add_products(std::vector<Product>& all, const Product& start, std::span<const Product> faces, long degree) {
  all.push_back(start);
  for (; degree > 0 && !faces.empty() && all.size() <= kMostProducts; faces = faces.subspan(1)) {
    Product next{start.factors};
    next.factors.push_back(faces[0].factors[0]);
    for (const auto& [left, a] : start.sketch) {
      for (const auto& [right, b] : faces[0].sketch) next.sketch[left + right] += a * b;
    }
    add_products(all, next, faces, degree - 1);
  }
}

// The linear facts with rational coefficients.
std::vector<Product> faces_of(const Facts& facts, Algebra& algebra, Sketcher& sketcher) {
  std::vector<Fact> kept = facts.list();
  std::erase_if(kept, [](const Fact& fact) {
    return !implies(fact.sign, Sign::NonNegative) ||
           !std::ranges::all_of(linearize(fact.e).terms, [](const auto& term) { return term.first.is(Kind::Symbol); });
  });
  std::vector<Product> faces;
  faces.reserve(kept.size());
  for (const Fact& fact : kept) faces.push_back({{fact.e}, *sketcher(algebra.normal(fact.e))});
  return faces;
}

std::optional<std::vector<std::size_t>> choose(const std::vector<Product>& products, const Sketch& target) {
  std::map<std::uint64_t, std::size_t> rows;
  for (const auto& term : target) rows.emplace(term.first, rows.size());
  for (const Product& product : products) {
    for (const auto& term : product.sketch) rows.emplace(term.first, rows.size());
  }
  const auto dense = [&](const Sketch& sketch) {
    std::vector<double> column(rows.size());
    for (const auto& [key, value] : sketch) column[rows.at(key)] = value;
    return column;
  };
  std::vector<std::vector<double>> columns;
  columns.reserve(products.size());
  for (const Product& product : products) columns.push_back(dense(product.sketch));
  return cone_support(columns, dense(target));
}

}  // namespace

std::optional<Step> products_of_faces(const Goal& goal, Region& region) {
  Algebra& algebra = region.algebra;
  const Expr& f = goal.target.e;
  const Expr divisor = f.is(Kind::Div) ? f[1] : Expr(1);
  if (region.variables.size() > kConstantShift / 3 || !implies(goal.target.sign, Sign::NonNegative) ||
      goal.facts.sign(divisor) != Sign::Positive)
    return std::nullopt;
  Sketcher sketcher(region.variables);
  const Poly& polynomial = algebra.normal(f.is(Kind::Div) ? f[0] : f);
  const std::optional<Sketch> target = sketcher(polynomial);
  if (!target) return std::nullopt;
  const std::vector<Product> faces = faces_of(goal.facts, algebra, sketcher);
  std::vector<Product> products;
  for (const auto& [monomial, degree] : std::vector(sketcher.constants)) {
    if (monomial.empty()) {
      add_products(products, {{}, {{0, 1}}}, faces, degree);
      continue;
    }
    const Expr constant = to_expr(Term{1, monomial});
    const auto ends = enclose(constant, 64).ends();
    if (!ends) return std::nullopt;
    const Rational reach = abs(ends->first) / 4000;
    for (const Expr& gap : {constant - simplest_between(ends->first - reach, ends->first - reach / 100),
                            simplest_between(ends->second + reach / 100, ends->second + reach) - constant})
      add_products(products, {{gap}, *sketcher(algebra.normal(gap))}, faces, degree);
  }
  const auto support = products.size() <= kMostProducts ? choose(products, *target) : std::nullopt;
  if (!support) return std::nullopt;
  std::vector<Poly> columns;
  for (const std::size_t i : *support) columns.push_back(algebra.normal(multiply(products[i].factors)));
  const auto weights = span_weights(columns, polynomial);
  if (!weights) return std::nullopt;
  std::vector<Expr> terms;
  terms.reserve(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i)
    terms.push_back((*weights)[i] * multiply(products[(*support)[i]].factors));
  return rule::Combine{add(terms) / divisor, {}};
}

}  // namespace regret::tactic
