#include "regretcheck/coq/certificate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "regretcheck/coq/integrals/integrals.hpp"
#include "regretcheck/coq/proof/logic.hpp"
#include "regretcheck/coq/proof/writer.hpp"
#include "regretcheck/coq/statement.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret::coq {

Script certificate(const Claim& claim, const Decision& decision, const std::string& note) {
  if (decision.verdict == Verdict::Undecided) throw Undecided("the claim is undecided");
  const bool refuted = decision.verdict == Verdict::Refuted;
  const std::string at = decision.witness.empty() ? "" : " at " + to_string(decision.witness);
  const std::string remark = fmt::format("{}{}: {}", note.empty() ? "" : note + "\n", refuted ? "Refuted" + at : "Proved", to_string(claim));
  try {
    if (has_integrals(claim) || has_smoothness(claim)) return certificate_with_integrals(claim, decision, remark);
  } catch (const Undecided&) {
    // Replaying the prover's tree is slower, but knows more integrals. It does not tie a smoothness to its density.
    if (has_smoothness(claim)) throw;
  }
  const Formula statement = refuted ? denial(claim) : affirmation(claim);
  Notation notation;
  notation.formula(statement);  // the statement has the first choice of names
  Written written;
  try {
    written = write_out(proof_of(statement, decision), notation);
  } catch (const InputError& error) {
    throw Undecided(error.what());
  }
  if (!notation.defined_names().empty())
    written.proof.insert(0, fmt::format("  cbv beta delta [{}].\n", fmt::join(notation.defined_names(), " ")));
  return theorem(notation, statement, remark, written.lemmas, written.proof);
}

}  // namespace regret::coq
