// The tactics. Each looks at a goal and proposes plans; the samples weed them out, and the kernel checks the rest.
#pragma once

#include "regretcheck/prover/search/plan.hpp"

namespace regret::tactic {

// products.cpp
/// Gives each factor its own sign.
void factors(Situation& s);
/// Compares the two sides after taking logarithms, exponentials or powers.
void both_sides(Situation& s);

// sums.cpp
/// Pays for each negative term out of a positive one.
void dominance(Situation& s);
/// Groups the terms by the powers of one atom, if no group is negative.
void groups(Situation& s);
/// Bounds each term at the end of a variable's range where it is least.
void termwise(Situation& s);
/// Puts a classical polynomial or rational bound in the place of a logarithm or exponential.
void classical_bounds(Situation& s);

// handelman.cpp
/// A step that settles a polynomial goal outright, as a sum of products of the linear facts.
std::optional<Step> products_of_faces(const Goal& goal, Region& region);

// monotone.cpp
/// Follows the derivative from an end of a variable's range, after dividing out what would survive differentiation.
void monotone(Situation& s);

// splits.cpp
/// Splits where f touches 0 or has a critical point.
void special_points(Situation& s);
/// Splits ranges: an integer's into its values, a real's where intervals got stuck.
void ranges(Situation& s);
/// Splits off the part of the region in which other plans failed.
void remedies(Situation& s);

// variables.cpp
void new_variables(Situation& s);
/// Induction, for sums and factorials.
void induction(Situation& s);

// series.cpp
/// Estimates a sum by an integral, a geometric closed form, or the sum of 1/t^2.
void series(Situation& s);
/// Replaces each term of which the kernel knows a bound.
void known_bounds(Situation& s);

// hypotheses.cpp
/// Puts the facts that are not linear to use.
void hypotheses(Situation& s);
/// Subtracts a multiple of a hint, and proves that in the lemma's own variables.
void lemmas(Situation& s);

}  // namespace regret::tactic
