// Solving for a variable. Nothing here is trusted: the kernel checks whatever is built on it.
#pragma once

#include "regretcheck/algebra/algebra.hpp"

namespace regret {

/// A bound on a variable, from a fact that is linear in it.
struct End {
  Expr value;
  int side;  ///< 1 for a lower bound, -1 for an upper
  bool strict;
  std::size_t fact;
};

std::vector<End> ends_of(const std::string& x, Algebra& algebra);

/// Closed forms for values of x at which `e` may vanish.
std::vector<Expr> roots(const Expr& e, const std::string& x, Algebra& algebra);

/// `p` as a sum of products: each monomial in the chosen atoms, with what multiplies it.
std::map<Monomial, Poly> collect(const Poly& p, const std::function<bool(const Expr&)>& chosen);

}  // namespace regret
