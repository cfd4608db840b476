#include "regretcheck/prover/kernel/proof.hpp"

#include <algorithm>

#include "regretcheck/prover/kernel/obligations.hpp"
#include "regretcheck/prover/kernel/rules.hpp"

namespace regret {
namespace {

bool derives(const Derivation& derivation, const Goal& goal) {
  if (derivation.goal != goal) return false;
  Algebra algebra(derivation.goal.facts);
  const std::optional<std::vector<Goal>> needed = premises(derivation.goal, derivation.step, algebra);
  return needed && std::ranges::equal(derivation.premises, *needed, derives);
}

}  // namespace

bool check(const Proof& proof) {
  return std::ranges::equal(proof.derivations, obligations(proof.claim), derives, {}, &Obligation::goal);
}

}  // namespace regret
