// The normal form: a sum of rational multiples of products of atoms, with rational exponents.
//
// An atom is a variable, pi, a number (under a root, or with a huge exponent), a function of normal arguments, or a
// compound such as 1 + x that stands in a denominator or under a root. An atom with a fractional exponent is never
// negative. exp(x/2) is the atom exp(x) to the power 1/2.
#pragma once

#include <map>
#include <vector>

#include "regretcheck/expr/expr.hpp"

namespace regret {

/// Sorted by atom; no exponent is 0.
using Monomial = std::vector<std::pair<Expr, Rational>>;

struct Term {
  Rational coefficient = 1;
  Monomial monomial;
};

/// No coefficient is 0.
using Poly = std::map<Monomial, Rational>;

inline bool is_compound(const Expr& atom) {
  return atom.is(Kind::Add) || atom.is(Kind::Neg) || atom.is(Kind::Mul) || atom.is(Kind::Div);
}

Monomial operator*(const Monomial& a, const Monomial& b);
Monomial raised(Monomial monomial, const Rational& exponent);
Rational exponent_of(const Monomial& monomial, const Expr& atom);
/// The atoms that depend on x, then the others.
std::pair<Monomial, Monomial> separate(const Monomial& monomial, const std::string& x);

Poly constant(const Rational& value);
Poly single(const Expr& atom);
std::optional<Rational> as_constant(const Poly& p);
/// The distinct atoms.
std::vector<Expr> atoms_of(const Poly& p);
/// sum += scale * p
void add_to(Poly& sum, const Poly& p, const Rational& scale = 1);
Poly operator+(Poly a, const Poly& b);
Poly operator-(Poly a, const Poly& b);
Poly scaled(const Poly& p, const Rational& scale);

Expr to_expr(const Term& term);
Expr to_expr(const Poly& p);

}  // namespace regret
