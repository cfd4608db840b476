// Hands each draw to the questioners that follow it: one over all like episodes, which sees small faults, and one over
// the current stretch of a long episode, which sees late ones.
#pragma once

#include "regretcheck/oracle/conform/questioner.hpp"

namespace regret::oracle {

class Examiner {
 public:
  /// One that does not bet only adds up the likelihood.
  explicit Examiner(bool bets = true) : bets_(bets) {}

  void begin_episode(std::string circumstances);
  void end_round();

  /// The subject must stay at one address throughout the episode.
  void observe(const Subject& subject, const Law& law, std::size_t choice);
  void observe(const Subject& subject, const Chance& chance, bool happened);

  const Evidence& evidence() const { return evidence_; }
  /// Of the draws so far, with a floor under each probability.
  double log_likelihood() const { return log_likelihood_; }
  /// Whether choices that had sunk and should since have returned were missing, as happens when weights underflow.
  bool saw_underflow() const { return saw_underflow_; }

 private:
  struct Followers {
    Questioner* pooled = nullptr;
    std::optional<Questioner> stretch;
  };
  Followers& followers(const Subject& subject);
  std::string circumstances(const Subject& subject) const { return subject.depends_on.value_or(circumstances_); }

  bool bets_;
  Evidence evidence_;
  double log_likelihood_ = 0;
  int returns_missed_ = 0;  ///< in a row
  bool saw_underflow_ = false;
  std::map<std::pair<std::string, std::string>, Questioner> pooled_;  ///< by noun and circumstances
  std::string circumstances_;
  std::int64_t round_ = 0;
  std::map<const Subject*, Followers> followers_;
};

}  // namespace regret::oracle
