#include "regretcheck/coq/certificate.hpp"

#include "regretcheck/coq/integrals/integrals.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::coq {

Script certificate(const Claim& claim, const Decision& decision, const std::string& note) {
  require_faithful(claim);
  if (decision.verdict != Verdict::Undecided && has_integrals(claim)) return certificate_with_integrals(claim, decision, note);
  throw Undecided("no step of a proof can be put into Coq yet");
}

}  // namespace regret::coq
