#include "regretcheck/algebra/linear.hpp"

#include <algorithm>

#include "regretcheck/support/deadline.hpp"

namespace regret {
namespace {

void accumulate(Linear& form, const Expr& e, const Rational& scale) {
  if (e.is(Kind::Add)) {
    for (const Expr& term : e.args()) accumulate(form, term, scale);
    return;
  }
  const auto [constant, rest] = split_constant(e);
  if (rest.is(Kind::Number)) {
    form.constant += scale * constant * rest.number();
  } else if (rest.is(Kind::Add)) {
    accumulate(form, rest, scale * constant);
  } else {
    Rational& coefficient = form.terms[rest];
    coefficient += scale * constant;
    if (coefficient.is_zero()) form.terms.erase(rest);
  }
}

// Rows a.x + bound >= 0, scaled so that the first coefficient is +-1; of parallel rows only the tightest is kept.
// The last column is the value of the form.
struct System {
  std::map<std::vector<Rational>, Bound> rows;
  bool empty = false;

  void add(std::vector<Rational> row, Bound bound) {
    const auto first = std::ranges::find_if(row, [](const Rational& a) { return !a.is_zero(); });
    if (first == row.end()) {
      empty = empty || bound.value < 0 || (bound.value == 0 && bound.strict);
      return;
    }
    if (const Rational scale = abs(*first); scale != 1) {
      for (auto a = first; a != row.end(); ++a) *a /= scale;
      bound.value /= scale;
    }
    const auto [place, added] = rows.try_emplace(std::move(row), bound);
    Bound& known = place->second;
    if (!added && (bound.value < known.value || (bound.value == known.value && bound.strict))) known = bound;
  }

  std::size_t cost_of_eliminating(std::size_t column) const {
    std::size_t up = 0, down = 0;
    for (const auto& [row, bound] : rows) {
      up += row[column].sign() > 0 ? 1 : 0;
      down += row[column].sign() < 0 ? 1 : 0;
    }
    return up * down;
  }

  void eliminate(std::size_t column) {
    constexpr std::size_t kMaxRows = 300;
    std::vector<decltype(rows)::node_type> up, down;
    for (auto row = rows.begin(); row != rows.end();) {
      const int sign = row->first[column].sign();
      const auto current = row++;
      if (sign != 0) (sign > 0 ? up : down).push_back(rows.extract(current));
    }
    for (const auto& a : up) {
      checkpoint();
      for (const auto& b : down) {
        if (rows.size() > kMaxRows) return;
        const Rational scale = -a.key()[column] / b.key()[column];
        std::vector<Rational> row = a.key();
        for (std::size_t i = 0; i < row.size(); ++i) {
          if (!b.key()[i].is_zero()) row[i] += scale * b.key()[i];
        }
        add(std::move(row), {a.mapped().value + scale * b.mapped().value, a.mapped().strict || b.mapped().strict});
      }
    }
  }
};

}  // namespace

std::pair<Rational, Expr> split_constant(const Expr& e) {
  if (e.is(Kind::Number)) return {e.number(), 1};
  if (e.is(Kind::Neg)) {
    auto [constant, rest] = split_constant(e[0]);
    return {-constant, rest};
  }
  if (e.is(Kind::Div)) {
    const auto [above, numerator] = split_constant(e[0]);
    const auto [below, denominator] = split_constant(e[1]);
    if (below != 0) return {above / below, numerator / denominator};
  }
  if (!e.is(Kind::Mul)) return {1, e};
  Rational constant = 1;
  std::vector<Expr> rest;
  for (const Expr& factor : e.args()) {
    if (factor.is(Kind::Number)) {
      constant *= factor.number();
    } else if (factor.is(Kind::Neg) || factor.is(Kind::Mul) || factor.is(Kind::Div)) {
      auto [part, other] = split_constant(factor);
      constant *= part;
      rest.push_back(std::move(other));
    } else {
      rest.push_back(factor);
    }
  }
  return {constant, multiply(rest)};
}

bool is_multiple(const Linear& a, const Linear& b) {
  if (a.terms.size() != b.terms.size() || a.terms.empty()) return false;
  const Rational ratio = a.terms.begin()->second / b.terms.begin()->second;
  return a.constant == ratio * b.constant && std::ranges::equal(a.terms, b.terms, [&](const auto& x, const auto& y) {
           return x.first == y.first && x.second == ratio * y.second;
         });
}

Linear linearize(const Expr& e) {
  Linear form;
  accumulate(form, e, 1);
  return form;
}

Range range_of(const Linear& form, const std::vector<const Constraint*>& constraints) {
  std::map<Expr, std::size_t> columns;
  for (const auto& [term, coefficient] : form.terms) columns.emplace(term, columns.size());
  for (const Constraint* constraint : constraints) {
    for (const auto& [term, coefficient] : constraint->form.terms) columns.emplace(term, columns.size());
  }
  System system;
  const auto add = [&](const Linear& part, int scale, int value, bool strict) {
    std::vector<Rational> row(columns.size() + 1);
    for (const auto& [term, coefficient] : part.terms) row[columns.at(term)] = scale * coefficient;
    row.back() = value;
    system.add(std::move(row), {scale * part.constant, strict});
  };
  for (const Constraint* constraint : constraints) add(constraint->form, 1, 0, constraint->strict);
  add(form, 1, -1, false);
  add(form, -1, 1, false);

  std::vector<std::size_t> left;
  left.reserve(columns.size());
  for (const auto& [term, column] : columns) left.push_back(column);
  while (!left.empty() && !system.empty) {
    const auto cheapest =
        std::ranges::min_element(left, {}, [&](std::size_t column) { return system.cost_of_eliminating(column); });
    system.eliminate(*cheapest);
    left.erase(cheapest);
  }

  Range range{.empty = system.empty};
  if (range.empty) return range;
  for (const auto& [row, bound] : system.rows) {
    if (row.back() > 0) range.lower = Bound{-bound.value, bound.strict};
    if (row.back() < 0) range.upper = bound;
  }
  if (range.lower && range.upper) {
    const Rational width = range.upper->value - range.lower->value;
    range.empty = width < 0 || (width == 0 && (range.lower->strict || range.upper->strict));
  }
  return range;
}

}  // namespace regret
