// What a certificate says. Coq's functions are total (x / 0 is 0), so a statement also says that each part has a value.
#pragma once

#include "regretcheck/coq/formula.hpp"

namespace regret::coq {

/// The claim is defined and true on its whole domain. `->`, `and` and `or` guard from left to right.
Formula affirmation(const Claim& claim);

/// Not: the claim is true wherever it is defined. So it is false at a point where it has a meaning.
Formula denial(const Claim& claim);

/// When a use of the definition has a value, in terms of its parameters. An integral has one if its integrand has one
/// between the limits, and is integrable (`ex_RInt`).
Formula definedness_of(const Definition& definition);

/// The body of smoothness(I) is only a formula that this program worked out. Its requirement may say that the density
/// reaches the formula's reciprocal, and this is then that it nowhere exceeds it, as `definedness_of` also says.
std::optional<Formula> bound_on_density(const Definition& definition);

}  // namespace regret::coq
