// The questions asked of any sequence of draws whose laws are known: is each choice as frequent as it should be, and
// can a draw be foretold from earlier ones?
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "regretcheck/oracle/conform/evidence.hpp"

namespace regret::oracle {

/// One of the things that a learner draws in a round, and the words for it.
struct Subject {
  std::string noun;                              ///< "price"; it tells the subjects of a learner apart
  std::string among;                             ///< "exploiting rounds"
  std::function<std::string(std::size_t)> does;  ///< "posts the price 0.4"
  /// For a draw that does not depend on the weights: the parameters that it does depend on. Episodes that agree on
  /// them are pooled.
  std::optional<std::string> depends_on;
};

class Questioner {
 public:
  explicit Questioner(std::string circumstances) : circumstances_(std::move(circumstances)) {}

  void begin_episode();
  void ask(Evidence& evidence, const Subject& subject, const Law& law, std::size_t choice);
  /// The one question of a subject that is an event, worded as `subject.does(1)`.
  void ask(Evidence& evidence, const Subject& subject, const Chance& chance, bool happened);

 private:
  struct Draw;
  void ask_frequencies(const Draw& draw);
  void ask_echoes(const Draw& draw);
  void ask_excesses(const Draw& draw);

  std::string circumstances_;
  std::map<std::size_t, Evidence::Account> accounts_;

  std::vector<std::size_t> opening_, last_opening_;  ///< the first draws of this episode and of the one before
  std::optional<std::size_t> previous_;
  std::vector<double> previous_law_;
  std::uint64_t history_ = 0;                   ///< a hash of the episode's last 16 draws
  std::vector<std::uint16_t> after_draw_;       ///< by choice, 1 + what followed it last time
  std::vector<std::uint16_t> after_stretch_;    ///< likewise, by `history_`
  std::vector<double> excess_, recent_excess_;  ///< by choice, the times drawn less the times expected
};

}  // namespace regret::oracle
