#include "regretcheck/oracle/conform/diagnosis.hpp"

#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {
namespace {

Examiner replay(const Rules& rules, const std::deque<Episode>& episodes, const Suspect& suspect, bool bets) {
  Examiner examiner(bets);
  for (const Episode& episode : episodes) {
    checkpoint();
    Start start = episode.start;
    if (suspect.misreads) suspect.misreads(start);
    const auto model = rules.model(start, true);
    examiner.begin_episode(episode.circumstances);
    for (std::size_t round = 0; round < episode.moves.size(); ++round) {
      model->examine(episode.moves[round], examiner);
      examiner.end_round();
      if (round >= episode.feedback.size() || (suspect.late && round == 0)) continue;
      const std::size_t heard = round - suspect.late;
      Feedback feedback = episode.feedback[heard];
      if (suspect.mishears) suspect.mishears(start, feedback);
      model->learn(episode.moves[heard], feedback);
    }
  }
  return examiner;
}

}  // namespace

std::optional<std::string> diagnose(const Rules& rules, const std::deque<Episode>& episodes) {
  constexpr double kDecisive = 12;
  double highest = replay(rules, episodes, {}, false).log_likelihood() + kDecisive;
  const Suspect* likeliest = nullptr;
  for (const Suspect& suspect : rules.suspects) {
    try {
      const double likelihood = replay(rules, episodes, suspect, false).log_likelihood();
      if (likelihood > highest) std::tie(highest, likeliest) = std::pair(likelihood, &suspect);
    } catch (const InputError&) {
      continue;  // its misreading puts a pinned parameter out of range
    }
  }
  if (likeliest == nullptr || replay(rules, episodes, *likeliest, true).evidence().rejects()) return std::nullopt;
  return likeliest->says;
}

}  // namespace regret::oracle
