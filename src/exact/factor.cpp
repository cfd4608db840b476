#include "regretcheck/exact/factor.hpp"

#include <algorithm>

#include "regretcheck/exact/arb.hpp"

// After GMP, whose types it then knows.
#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_mpoly_factor.h>

namespace regret {
namespace {

bool is_quick_to_factor(const IntegerPolynomial& polynomial) {
  constexpr std::size_t kMaxTerms = 500;
  constexpr std::size_t kMaxBits = 2000;
  const std::size_t variables = polynomial.front().first.size();
  const unsigned long max_degree = variables == 1 ? 120 : 40;
  return polynomial.size() <= kMaxTerms && variables <= 16 && std::ranges::all_of(polynomial, [&](const auto& term) {
           return *std::ranges::max_element(term.first) <= max_degree && bit_size(term.second) <= kMaxBits;
         });
}

}  // namespace

std::vector<std::pair<IntegerPolynomial, long>> irreducible_factors(const IntegerPolynomial& polynomial) {
  if (!is_quick_to_factor(polynomial)) return {{polynomial, 1}};
  free_caches_at_thread_exit();
  const std::size_t variables = polynomial.front().first.size();
  fmpz_mpoly_ctx_t ring;
  fmpz_mpoly_t whole, product;
  fmpz_mpoly_factor_t factors;
  fmpz_mpoly_ctx_init(ring, static_cast<long>(variables), ORD_LEX);
  fmpz_mpoly_init(whole, ring);
  fmpz_mpoly_init(product, ring);
  fmpz_mpoly_factor_init(factors, ring);
  for (const auto& [exponents, coefficient] : polynomial) {
    fmpz_mpoly_push_term_fmpz_ui(whole, Fmpz(coefficient), exponents.data(), ring);
  }
  fmpz_mpoly_sort_terms(whole, ring);

  std::vector<std::pair<IntegerPolynomial, long>> result;
  // Proofs rest on the factors, and multiplying them out is far simpler than finding them.
  if (fmpz_mpoly_factor(factors, whole, ring) == 0 || fmpz_mpoly_factor_expand(product, factors, ring) == 0 ||
      fmpz_mpoly_equal(product, whole, ring) == 0) {
    result.emplace_back(polynomial, 1);
  } else {
    for (long i = 0; i < factors->num; ++i) {
      const fmpz_mpoly_struct* factor = factors->poly + i;
      IntegerPolynomial terms;
      for (long j = 0; j < factor->length; ++j) {
        std::vector<unsigned long> exponents(variables);
        fmpz_mpoly_get_term_exp_ui(exponents.data(), factor, j, ring);
        terms.emplace_back(std::move(exponents), to_integer(factor->coeffs + j));
      }
      result.emplace_back(std::move(terms), fmpz_get_si(factors->exp + i));
    }
  }
  fmpz_mpoly_factor_clear(factors, ring);
  fmpz_mpoly_clear(product, ring);
  fmpz_mpoly_clear(whole, ring);
  fmpz_mpoly_ctx_clear(ring);
  return result;
}

}  // namespace regret
