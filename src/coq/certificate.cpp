#include "regretcheck/coq/certificate.hpp"

#include "regretcheck/support/error.hpp"

namespace regret::coq {

Script certificate(const Claim&, const Decision&, const std::string&) {
  throw Undecided("no step of a proof can be put into Coq yet");
}

}  // namespace regret::coq
