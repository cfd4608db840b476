// Anytime-valid tests, by betting.
//
// A tally follows one event from round to round; the event may depend on anything seen before it is settled. Each of
// its bettors starts with 1, and multiplies it by odds^X / (1 + c (odds - 1)), where X is 1 if the event happens, and
// c is the most that its probability can be (or, for a bettor against it, the same of its complement). For a correct
// learner that factor has mean at most 1, so by Ville's inequality the bettors' mean wealth ever reaches 1/a with
// probability at most a. Each tally gets its level a before its first bet, and they add up to under `kFalseRejection`.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "regretcheck/oracle/conform/law.hpp"

namespace regret::oracle {

/// A model may ignore an event this unlikely, once a round. The tallies leave room for that in `kFalseRejection`.
inline constexpr double kNeglected = 1e-18;

/// "{does} in 22.1% of {among}, expected 20% ({circumstances})"
struct Wording {
  std::string does, among, circumstances;
  double telling = 1;  ///< how much this finding would help, beside others as surprising
};

class Tally {
 public:
  Tally(Wording wording, double level);

  /// Whether this trial is the one at which the bettors reach their goal. Counting goes on after it.
  bool add(const Chance& chance, bool happened);
  /// The logarithm of how far the bettors are past a wealth that few tallies of a correct learner see, or 0.
  double suspicion() const { return suspicion_; }
  /// About the log-likelihood ratio of the observed frequency to the expected one, times how telling it is.
  double surprise() const;
  std::string describe() const;

 private:
  static constexpr std::array kOdds{1.03, 1.06, 1.12, 1.25, 1.5, 2.0, 3.0, 6.0, 20.0, 150.0, 5000.0};
  using Wealth = std::array<double, kOdds.size()>;
  static double settle(Wealth& wealth, double most, bool won);

  Wording wording_;
  double goal_;  ///< for the bettors' total
  Wealth backing_{}, opposing_{};
  bool reached_ = false;
  double suspicion_ = 0;
  std::int64_t trials_ = 0, hits_ = 0;
  double expected_ = 0;
};

class Evidence {
 public:
  /// Empty until its first bet.
  struct Account {
    std::shared_ptr<Tally> tally;
    std::int64_t number = 0;
  };

  /// `wording` is called once an account.
  template <class Word>
  void bet(Account& account, const Chance& chance, bool happened, const Word& wording) {
    if (!account.tally) account = open(wording());
    const double before = account.tally->suspicion();
    if (account.tally->add(chance, happened)) reached_.push_back(account);
    suspicion_ += account.tally->suspicion() - before;
  }

  bool rejects() const { return !reached_.empty(); }
  /// Of all the tallies. It decides only what is played next, which the guarantee leaves free.
  double suspicion() const { return suspicion_; }
  /// Of the tallies that reject, the plainest of the most surprising.
  std::string describe() const;

 private:
  Account open(Wording wording);

  std::int64_t opened_ = 0;
  double suspicion_ = 0;
  std::vector<Account> reached_;
};

}  // namespace regret::oracle
