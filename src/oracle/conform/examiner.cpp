#include "regretcheck/oracle/conform/examiner.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace regret::oracle {
namespace {

constexpr std::int64_t kFirstStretch = 256;

/// Stretches begin at rounds 256, 512, 1024, ..., and from 4096 on at each multiple of it.
bool begins_stretch(std::int64_t round) {
  return round >= kFirstStretch && (std::has_single_bit(static_cast<std::uint64_t>(round)) || round % 4096 == 0);
}

}  // namespace

void Examiner::begin_episode(std::string circumstances) {
  circumstances_ = std::move(circumstances);
  round_ = 0;
  followers_.clear();
}

void Examiner::end_round() {
  if (!begins_stretch(++round_)) return;
  for (auto& [subject, following] : followers_) {
    following.stretch.emplace(fmt::format("from round {} on, {}", round_ + 1, circumstances_));
  }
}

Examiner::Followers& Examiner::followers(const Subject& subject) {
  Followers& following = followers_[&subject];
  if (following.pooled == nullptr) {
    const std::string where = circumstances(subject);
    following.pooled = &pooled_.try_emplace({subject.noun, where}, where).first->second;
    following.pooled->begin_episode();
  }
  return following;
}

void Examiner::observe(const Subject& subject, const Law& law, std::size_t choice) {
  // A law that rounding could have moved this far predicts nothing.
  log_likelihood_ += std::log((law.slack < 1 ? law[choice] : 1.0 / law.size()) + 1e-4);
  if (!bets_) return;
  Followers& following = followers(subject);
  following.pooled->ask(evidence_, subject, law, choice);
  if (following.stretch) following.stretch->ask(evidence_, subject, law, choice);

  // A negligible choice that only the underflow of its rivals' weights makes likely.
  returns_missed_ = law[choice] < 1e-6 && law.chance_of(choice).most > 0.1 ? returns_missed_ + 1 : 0;
  saw_underflow_ = saw_underflow_ || returns_missed_ >= 10;
}

void Examiner::observe(const Subject& subject, const Chance& chance, bool happened) {
  if (bets_) followers(subject).pooled->ask(evidence_, subject, chance, happened);
}

}  // namespace regret::oracle
