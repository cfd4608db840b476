#include "regretcheck/prover/prove.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/decide.hpp"
#include "regretcheck/prover/failures.hpp"
#include "regretcheck/prover/search/refute.hpp"
#include "regretcheck/support/deadline.hpp"

namespace regret {

Decision prove(const Claim& claim, double timeout_seconds, const std::vector<Claim>& lemmas) {
  const Deadline deadline(timeout_seconds);
  Decision decision = decide(claim, kEndless, lemmas);
  if (decision.verdict != Verdict::Refuted) return decision;
  decision.witness =
      simplest_point(decision.witness, claim, [&](const Bindings& point) { return is_witness(point, claim); });
  if (claim.binders.size() == 1 && claim.binders[0].integer) decision.reason = lower_to_least(claim, decision.witness);
  return decision;
}

std::string to_string(Verdict verdict) {
  return std::array{"proved", "refuted", "undecided"}[static_cast<std::size_t>(verdict)];
}

Json to_json(const Decision& decision) {
  Json witness = decision.verdict == Verdict::Refuted ? Json::object() : Json();
  for (const auto& [name, value] : decision.witness) witness[name] = to_string(value);
  return {{"verdict", to_string(decision.verdict)}, {"witness", witness}, {"reason", decision.reason}};
}

}  // namespace regret
