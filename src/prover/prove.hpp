// Deciding a claim: proved with a checked proof, refuted with a checked witness, or undecided with a reason.
#pragma once

#include <memory>
#include <string>

#include "regretcheck/expr/claim.hpp"
#include "regretcheck/support/json.hpp"

namespace regret {

enum class Verdict { Proved, Refuted, Undecided };

struct Proof;

struct Decision {
  Verdict verdict = Verdict::Undecided;
  /// When refuted, a closed value for each variable. Over one integer variable it is the least, unless `reason`
  /// says that this could not be established.
  Bindings witness;
  std::string reason;
  std::shared_ptr<const Proof> proof;  ///< when proved
};

inline constexpr double kDefaultTimeout = 10;

/// Throws `Undefined`, naming the point, if it finds one at which the claim has no meaning. The `lemmas` show the
/// search a way, and are not assumed.
Decision prove(const Claim& claim, double timeout_seconds = kDefaultTimeout, const std::vector<Claim>& lemmas = {});

std::string to_string(Verdict verdict);
/// {"verdict", "witness", "reason"}
Json to_json(const Decision& decision);

}  // namespace regret
