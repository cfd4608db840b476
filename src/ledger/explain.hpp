// What a reader needs beside a verdict: the definitions behind a statement, why a witness refutes it, what it touches.
#pragma once

#include <vector>

#include "regretcheck/ledger/verify.hpp"

namespace regret::ledger {

/// The ledger's `[let]` entries that these entries' statements use, directly or through others, in the file's order.
std::vector<std::shared_ptr<const Definition>> definitions_used(const Ledger& ledger,
                                                                const std::vector<std::size_t>& entries);

/// For each of the ledger's own instances that these entries' statements use, its settings and pieces in a sentence.
std::vector<std::string> instances_used(const Ledger& ledger, const std::vector<std::size_t>& entries);

/// A comparison of the statement, as written, and the decimal value of each side at the witness.
struct Sides {
  Cond comparison;
  std::string left, right;
};

/// The comparisons that make a refuted statement false at its witness, each side to at least `digits` digits, and to
/// more where it takes more to tell them apart. Empty for any other entry, or if the values take over a few seconds.
std::vector<Sides> failing_sides(const Verified& verified, std::size_t index, long digits);

/// The refuted and contradicted entries, among those asked for.
std::vector<std::size_t> errors(const Verified& verified);
/// The argued entries that a wrong one breaks.
std::vector<std::size_t> touched_by(const Verified& verified, std::size_t index);

}  // namespace regret::ledger
