#include "regretcheck/oracle/conform/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "regretcheck/oracle/conform.hpp"

namespace regret::oracle {
namespace {

std::string percent(double fraction) {
  if (fraction < 1e-7) return fraction == 0 ? "0%" : "under 0.00001%";
  return fmt::format("{:.{}g}%", 100 * fraction, fraction > 0.99 ? 5 : 3);
}

}  // namespace

Tally::Tally(Wording wording, double level) : wording_(std::move(wording)), goal_(2 * kOdds.size() / level) {
  backing_.fill(1);
  opposing_.fill(1);
}

double Tally::settle(Wealth& wealth, double most, bool won) {
  double total = 0;
  for (std::size_t i = 0; i < kOdds.size(); ++i) {
    const double after = wealth[i] * (won ? kOdds[i] : 1) / (1 + most * (kOdds[i] - 1));
    // A bettor may always throw money away, and subnormal numbers are slow.
    wealth[i] = after < 1e-200 ? 0 : after;
    total += after;
  }
  return total;
}

bool Tally::add(const Chance& chance, bool happened) {
  ++trials_;
  hits_ += happened;
  expected_ += chance.exact;
  if (reached_) return false;
  const double total = settle(backing_, chance.most, happened) + settle(opposing_, 1 - chance.least, !happened);
  constexpr double kSuspicious = 100.0 * 2 * kOdds.size();
  suspicion_ = total > kSuspicious ? std::log(total / kSuspicious) : 0;
  reached_ = total >= goal_;
  return reached_;
}

double Tally::surprise() const {
  const auto term = [](double seen, double due) { return seen > 0 ? seen * std::log(seen / std::max(due, 0.1)) : 0; };
  return wording_.telling * (term(hits_, expected_) + term(trials_ - hits_, trials_ - expected_));
}

std::string Tally::describe() const {
  const double trials = trials_;
  const std::string context = wording_.circumstances.empty() ? "" : "; " + wording_.circumstances;
  return fmt::format("{} in {} of {}, expected {} ({} of {}{})", wording_.does, percent(hits_ / trials), wording_.among,
                     percent(expected_ / trials), hits_, trials_, context);
}

// The levels c / ((c + j)(c + j + 1)) add up to 1 over j = 0, 1, ...
Evidence::Account Evidence::open(Wording wording) {
  constexpr double kTypicalCount = 2000;
  const double place = kTypicalCount + opened_;
  const double level = (kFalseRejection - kMaxRounds * kNeglected) * kTypicalCount / (place * (place + 1));
  return {std::make_shared<Tally>(std::move(wording), level), opened_++};
}

// Plain questions are asked first, so they have the lower numbers.
std::string Evidence::describe() const {
  double greatest = 0;
  for (const Account& account : reached_) greatest = std::max(greatest, account.tally->surprise());
  const auto rank = [greatest](const Account& account) {
    return std::pair(account.tally->surprise() < 0.6 * greatest, account.number);
  };
  return std::ranges::min(reached_, {}, rank).tally->describe();
}

}  // namespace regret::oracle
