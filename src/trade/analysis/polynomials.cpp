#include "regretcheck/trade/analysis/polynomials.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "regretcheck/support/deadline.hpp"

namespace regret::trade {
namespace {

// Each variable stands for a power of one: Kronecker's substitution.
using Strides = std::map<std::string, long>;

bool fits_in_memory(long degree, long height) { return (degree + 1) * std::max(height, 64L) <= 1L << 28; }

std::optional<long> whole_exponent(const Expr& power) {
  const auto n = power[1].is(Kind::Number) ? small_integer(power[1].number(), kMaxPolynomialDegree) : std::nullopt;
  return n && *n >= 0 ? n : std::nullopt;
}

// In pairs, so that few terms are brought to a new denominator at a time.
std::optional<Polynomial> added_up(std::span<const Expr> terms, const Strides& strides);

// `e` has a `degree_in`.
std::optional<Polynomial> multiplied_out(const Expr& e, const Strides& strides) {
  if (e.is(Kind::Number)) return Polynomial(e.number());
  if (e.is(Kind::Symbol))
    return strides.contains(e.name()) ? std::optional(Polynomial(1, strides.at(e.name()))) : std::nullopt;
  checkpoint();
  if (e.is(Kind::Add)) return added_up(e.args(), strides);
  std::optional<Polynomial> total = multiplied_out(e[0], strides);
  if (!total) return total;
  if (e.is(Kind::Neg)) return -*total;
  if (e.is(Kind::Pow)) {
    const long n = whole_exponent(e).value();
    const long growth = total->height() + static_cast<long>(std::bit_width<unsigned long>(total->degree() + 1));
    return fits_in_memory(n * total->degree(), n * growth) ? std::optional(pow(*total, n)) : std::nullopt;
  }
  for (std::size_t i = 1; i < e.args().size(); ++i) {
    std::optional<Polynomial> next = multiplied_out(e[i], strides);
    if (!next || (e.is(Kind::Div) && next->degree() != 0)) return std::nullopt;
    if (!fits_in_memory(total->degree() + next->degree(), total->height() + next->height())) return std::nullopt;
    total = *total * (e.is(Kind::Div) ? Polynomial(1 / (*next)[0]) : *next);
  }
  return total;
}

std::optional<Polynomial> added_up(std::span<const Expr> terms, const Strides& strides) {
  if (terms.size() == 1) return multiplied_out(terms[0], strides);
  std::optional<Polynomial> total = added_up(terms.first(terms.size() / 2), strides);
  const std::optional<Polynomial> rest = added_up(terms.subspan(terms.size() / 2), strides);
  if (!total || !rest) return std::nullopt;
  *total += *rest;
  return total;
}

}  // namespace

std::optional<long> degree_in(const Expr& e, const std::string& x) {
  if (e.is(Kind::Number) || e.is(Kind::Symbol)) return e.depends_on(x) ? 1 : 0;
  const auto times = e.is(Kind::Pow) ? whole_exponent(e) : 1;
  const bool ring = e.is(Kind::Add) || e.is(Kind::Neg) || e.is(Kind::Mul) || e.is(Kind::Pow);
  if (!times || !(ring || (e.is(Kind::Div) && e[1].is_closed()))) return std::nullopt;
  long total = 0;
  for (const Expr& operand : e.args()) {
    const std::optional<long> degree = degree_in(operand, x);
    if (!degree) return degree;
    total = e.is(Kind::Add) ? std::max(total, *degree) : total + *degree * *times;
  }
  return total <= kMaxPolynomialDegree ? std::optional(total) : std::nullopt;
}

std::optional<Polynomial> as_polynomial(const Expr& e, const std::string& x) {
  return degree_in(e, x) ? multiplied_out(e, {{x, 1}}) : std::nullopt;
}

std::optional<std::vector<Polynomial>> as_polynomials(const Expr& e, const std::string& x, const std::string& y) {
  const std::optional<long> across = degree_in(e, x), down = degree_in(e, y);
  if (!across || !down || !fits_in_memory((*across + 1) * (*down + 1), 0)) return std::nullopt;
  const long stride = *across + 1;
  const std::optional<Polynomial> packed = multiplied_out(e, {{x, 1}, {y, stride}});
  if (!packed) return std::nullopt;
  std::vector<Polynomial> rows;
  for (long first = 0; first <= packed->degree(); first += stride) rows.push_back(packed->slice(first, stride));
  return rows;
}

}  // namespace regret::trade
