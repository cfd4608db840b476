// Factoring polynomials in several variables, on FLINT.
#pragma once

#include <vector>

#include "regretcheck/exact/rational.hpp"

namespace regret {

/// Terms, each with one exponent a variable.
using IntegerPolynomial = std::vector<std::pair<std::vector<unsigned long>, Integer>>;

/// The irreducible factors and their multiplicities; their product is the polynomial up to a constant. FLINT cannot
/// be interrupted, so one of high degree or with very many terms is returned whole.
std::vector<std::pair<IntegerPolynomial, long>> irreducible_factors(const IntegerPolynomial& polynomial);

}  // namespace regret
