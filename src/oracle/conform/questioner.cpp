#include "regretcheck/oracle/conform/questioner.hpp"

#include <fmt/format.h>

namespace regret::oracle {
namespace {

/// Account numbers. Those of single choices follow.
enum Question : std::uint8_t {
  Leading,
  Unlikely,
  Negligible,
  Rising,
  Repeated,
  Replayed,
  FollowsDraw,
  FollowsStretch,
  Excess,
  RecentExcess,
  SingleChoices
};

constexpr std::size_t kOpeningLength = 8;
constexpr std::size_t kMostSingles = 16;
constexpr int kHistoryBits = 16;
constexpr std::uint64_t kScramble = 0x9e3779b97f4a7c15;

/// A fault in a draw that ignores the weights spoils the weights too, so that draw is the one to name.
double telling(const Subject& subject) { return subject.depends_on ? 3 : 1; }

}  // namespace

struct Questioner::Draw {
  Questioner& asker;
  Evidence& evidence;
  const Subject& subject;
  const Law& law;
  std::size_t choice;

  /// `does` has a place for the subject's noun.
  void bet(Question question, const char* does, const Chance& chance, bool happened) const {
    evidence.bet(asker.accounts_[question], chance, happened, [&] {
      const double vagueness = question >= Excess ? 4 : question >= FollowsDraw ? 2 : 1;
      return Wording{fmt::format(fmt::runtime(does), subject.noun), subject.among, asker.circumstances_,
                     telling(subject) / vagueness};
    });
  }
  void bet_on_choice(Question question, const char* does, std::size_t guess) const {
    bet(question, does, law.chance_of(guess), choice == guess);
  }
  template <class Event>
  void bet_on_set(Question question, const char* does, const Event& event) const {
    std::size_t members = 0;
    for (std::size_t i = 0; i < law.size(); ++i) members += event(i);
    if (members > 0 && members < law.size()) bet(question, does, law.chance(event), event(choice));
  }
};

void Questioner::begin_episode() {
  last_opening_ = std::exchange(opening_, {});
  history_ = 0;
  previous_law_.clear();
  recent_excess_.clear();
}

void Questioner::ask(Evidence& evidence, const Subject& subject, const Chance& chance, bool happened) {
  evidence.bet(accounts_[SingleChoices], chance, happened,
               [&] { return Wording{subject.does(1), subject.among, circumstances_, telling(subject)}; });
}

void Questioner::ask(Evidence& evidence, const Subject& subject, const Law& law, std::size_t choice) {
  const Draw draw{*this, evidence, subject, law, choice};
  ask_frequencies(draw);
  ask_echoes(draw);
  ask_excesses(draw);
}

void Questioner::ask_frequencies(const Draw& draw) {
  const Law& law = draw.law;
  if (!draw.subject.depends_on) {
    draw.bet_on_set(Leading, "plays a leading {}", [&](std::size_t i) { return law.leads(i); });
    draw.bet_on_set(Negligible, "plays some {} of negligible weight", [&](std::size_t i) { return law[i] < 1e-6; });
    draw.bet_on_set(Unlikely, "plays some {} of little weight",
                    [&](std::size_t i) { return law[i] * law.size() < 0.1; });
    if (!previous_law_.empty()) {
      draw.bet_on_set(Rising, "plays some {} that the last update favoured",
                      [&](std::size_t i) { return law[i] > 1.01 * previous_law_[i]; });
    }
    previous_law_.resize(law.size());
    for (std::size_t i = 0; i < law.size(); ++i) previous_law_[i] = law[i];
  }
  // Of two choices one is enough, and of many, the two ends.
  const std::size_t stride = law.size() > kMostSingles ? law.size() - 1 : 1;
  for (std::size_t i = law.size() == 2 ? 1 : 0; i < law.size(); i += stride) {
    draw.evidence.bet(accounts_[SingleChoices + i], law.chance_of(i), draw.choice == i, [&] {
      return Wording{draw.subject.does(i), draw.subject.among, circumstances_, telling(draw.subject)};
    });
  }
}

void Questioner::ask_echoes(const Draw& draw) {
  if (opening_.size() < last_opening_.size()) {
    draw.bet_on_choice(Replayed, "reuses its random numbers after a start: it repeats the last episode's {}",
                       last_opening_[opening_.size()]);
  }
  if (opening_.size() < kOpeningLength) opening_.push_back(draw.choice);

  const auto foretell = [&draw](std::uint16_t& follower, Question question, const char* does) {
    if (follower > 0) draw.bet_on_choice(question, does, follower - 1);
    follower = draw.choice + 1;
  };
  after_draw_.resize(draw.law.size());
  after_stretch_.resize(std::size_t{1} << kHistoryBits);
  if (previous_) {
    draw.bet_on_choice(Repeated, "repeats its previous {}", *previous_);
    foretell(after_draw_[*previous_], FollowsDraw, "draws in a pattern: one {} is followed by the same as last time");
    foretell(after_stretch_[history_ * kScramble >> (64 - kHistoryBits)], FollowsStretch,
             "repeats its random numbers: an earlier run of draws foretells its {}");
  }
  previous_ = draw.choice;
  history_ = (history_ << 4) + draw.choice;
}

// These learn from the candidate where it is likely to err, so they need no guess at the fault.
void Questioner::ask_excesses(const Draw& draw) {
  const auto follow = [&draw](std::vector<double>& excess, double memory, Question question, const char* does) {
    excess.resize(draw.law.size());
    draw.bet_on_set(question, does, [&](std::size_t i) { return excess[i] > 0; });
    for (std::size_t i = 0; i < excess.size(); ++i) {
      const double faded = std::abs(excess[i]) < 1e-100 ? 0 : memory * excess[i];
      excess[i] = faded + (i == draw.choice) - draw.law[i];
    }
  };
  follow(excess_, 1, Excess, "draws some {} that it has so far drawn too often");
  follow(recent_excess_, 0.95, RecentExcess, "draws some {} that it has lately drawn too often");
}

}  // namespace regret::oracle
