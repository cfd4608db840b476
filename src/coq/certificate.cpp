#include "regretcheck/coq/certificate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/coq/integrals/integrals.hpp"
#include "regretcheck/coq/proof/context.hpp"
#include "regretcheck/coq/proof/logic.hpp"
#include "regretcheck/coq/proof/writer.hpp"
#include "regretcheck/coq/statement.hpp"
#include "regretcheck/expr/functions.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/decide.hpp"

namespace regret::coq {

namespace {

// Coq cannot hold a very long number, so a power of ten stands in for it, if that refutes the claim as well.
Bindings handy_witness(const Claim& claim, Bindings witness) {
  for (auto& [name, value] : witness) {
    value = Value(value).expr();
    if (!value.is(Kind::Number) || bit_size(value.number()) <= kMostHandyBits) continue;
    const Rational size = abs(value.number());
    const auto digits =
        static_cast<long>(numerator(size).str().size()) - static_cast<long>(denominator(size).str().size());
    for (const long exponent : {digits, digits + 1, digits - 1}) {
      Bindings point = witness;
      point[name] = value.number().sign() * Expr::node(Kind::Pow, {10, exponent});
      if (!is_witness(point, claim)) continue;
      value = point[name];
      break;
    }
  }
  return witness;
}

void require_known_functions(const Claim& claim) {
  for (const Cond& part : comparisons(all_parts(claim))) {
    for (const Primitive& special : primitives().last(special_functions().size())) {
      if (part.left.contains(special.function) || part.right.contains(special.function))
        throw Undecided(fmt::format("certificates do not cover {}", special.name));
    }
  }
}

}  // namespace

Script certificate(const Claim& claim, const Decision& decision, const std::string& note) {
  if (decision.verdict == Verdict::Undecided) throw Undecided("the claim is undecided");
  require_known_functions(claim);
  const bool refuted = decision.verdict == Verdict::Refuted;
  const std::string at = decision.witness.empty() ? "" : " at " + to_string(decision.witness);
  const std::string remark =
      fmt::format("{}{}: {}", note.empty() ? "" : note + "\n", refuted ? "Refuted" + at : "Proved", to_string(claim));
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
    Decision handy = decision;
    handy.witness = handy_witness(claim, decision.witness);
    written = write_out(proof_of(statement, handy), notation);
  } catch (const InputError& error) {
    throw Undecided(error.what());
  }
  if (!notation.defined_names().empty())
    written.proof.insert(0, fmt::format("  cbv beta delta [{}].\n", fmt::join(notation.defined_names(), " ")));
  return theorem(notation, statement, remark, written.lemmas, written.proof);
}

}  // namespace regret::coq
