#include "regretcheck/ledger/evidence.hpp"

#include <array>

namespace regret::ledger {
namespace {

struct EvidenceText {
  const char *word, *meaning;
};

constexpr std::array<EvidenceText, 6> kEvidenceTexts{{
    {"formal", "Coq accepted a proof of this very statement"},
    {"exact", "decided on its whole domain in exact or ball arithmetic"},
    {"finite", "decided exactly on the listed small cases only"},
    {"sampled", "tried by a simulation, at a stated error probability"},
    {"argued", "the steps were checked; the argument that joins them is the paper's"},
    {"cited", "taken from the literature, unchecked"},
}};

}  // namespace

bool stands(Verdict verdict) {
  return verdict == Verdict::Proved || verdict == Verdict::Supported || verdict == Verdict::StepsHold ||
         verdict == Verdict::Assumed;
}

bool is_wrong(Verdict verdict) { return verdict == Verdict::Refuted || verdict == Verdict::Contradicted; }

bool falls(Verdict verdict) { return is_wrong(verdict) || verdict == Verdict::StepBroken; }

const std::vector<std::string>& verdict_words() {
  static const std::vector<std::string> words{"proved",      "refuted", "supported", "contradicted", "steps-hold",
                                              "step-broken", "assumed", "skipped",   "undecided",    "undefined"};
  return words;
}

std::string to_string(Verdict verdict) { return verdict_words().at(static_cast<std::size_t>(verdict)); }

std::string to_string(Evidence evidence) { return kEvidenceTexts.at(static_cast<std::size_t>(evidence)).word; }

std::string meaning(Evidence evidence) { return kEvidenceTexts.at(static_cast<std::size_t>(evidence)).meaning; }

}  // namespace regret::ledger
