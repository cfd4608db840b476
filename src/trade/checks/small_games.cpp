// Claim 6 and its proof, over all deterministic learners in short games of multi-apple tasting.
//
// Seen from one k, a learner has four kinds of action, for any K >= 2: explore k, explore another, exploit k, exploit
// another. P^k weighs a history by (1 + 2x)^ones (1 - 2x)^zeros against P^0, where x is the bias and the counts are of
// k's bit. So all that matters of a learner is its profile over (ones, zeros), and far fewer profiles than learners
// exist.
#include <fmt/format.h>

#include <set>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/trade/checks/named.hpp"

namespace regret::trade {
namespace {

constexpr int kLongestGame = 4;
constexpr int kSide = kLongestGame + 1;

/// At ones * kSide + zeros, in units of 2^-T under P^0: the probability, and the expected plays of action K + k.
struct Profile {
  std::array<short, std::size_t{kSide} * kSide> mass{}, exploits{};

  auto operator<=>(const Profile&) const = default;
};

/// A first action, and then a learner for each value of its bit. `shifts` are what the two values add to the counts.
Profile after_first_action(const Profile& on_one, const Profile& on_zero, std::array<int, 2> shifts, bool exploits_k) {
  Profile profile;
  for (const int branch : {0, 1}) {
    const Profile& rest = branch == 0 ? on_one : on_zero;
    for (int cell = 0; cell + shifts[branch] < kSide * kSide; ++cell) {
      profile.mass[cell + shifts[branch]] += rest.mass[cell];
      profile.exploits[cell + shifts[branch]] += rest.exploits[cell] + (exploits_k ? rest.mass[cell] : 0);
    }
  }
  return profile;
}

std::set<Profile> all_profiles(int horizon) {
  if (horizon == 0) return {{.mass = {1}}};
  const std::set<Profile> shorter = all_profiles(horizon - 1);
  std::set<Profile> profiles;
  for (const Profile& first : shorter) {
    checkpoint();
    profiles.insert(after_first_action(first, first, {0, 0}, true));
    for (const Profile& second : shorter) {  // exploiting another is exploring another and ignoring the bit
      profiles.insert(after_first_action(first, second, {0, 0}, false));
      profiles.insert(after_first_action(first, second, {kSide, 1}, false));
    }
  }
  return profiles;
}

/// The exact quantities of the proof, for a profile.
class SmallGame {
 public:
  SmallGame(const Expr& bias, int horizon) : unit_(1, 1 << horizon), up_(1 + 2 * bias), down_(1 - 2 * bias) {}

  /// E^0 of f(ones, zeros), weighted as `cells` is.
  template <class Cells, class Function>
  Expr expect(const Cells& cells, Function f) const {
    std::vector<Expr> terms;
    for (int cell = 0; cell < kSide * kSide; ++cell) {
      if (cells[cell] != 0) terms.push_back(Expr(Rational(unit_ * cells[cell])) * f(cell / kSide, cell % kSide));
    }
    return add(terms);
  }
  Expr ratio(int ones, int zeros) const { return pow(up_, ones) * pow(down_, zeros); }

 private:
  Rational unit_;
  Expr up_, down_;
};

/// Balls settle nearly every case at once; ties go to exact comparison.
bool exceeds(const Expr& x, const Expr& y) {
  const std::optional<int> sign = enclose(x - y, 64).sign();
  return (sign ? *sign : compare(x, y)) > 0;
}

CheckOutcome check_small_games(const CheckSettings& settings) {
  const auto horizon = static_cast<int>(settings.integer("horizon", 1, kLongestGame));
  settings.real("bias", 0, 0.49);
  const SmallGame game(Value(settings.expr("bias")).expr(), horizon);
  const auto in_terms_of = [&](const char* name, const Expr& explorations) {
    return settings.at(name, {{"N", explorations}, {"T", horizon}});
  };
  const std::set<Profile> profiles = all_profiles(horizon);
  const Profile* previous = nullptr;
  Expr gap_bound;
  for (const Profile& profile : profiles) {
    checkpoint();
    const Expr explorations = game.expect(profile.mass, [](int ones, int zeros) { return ones + zeros; });
    const auto failure = [&](const char* step) {
      return CheckOutcome{.detail = fmt::format("{} fails for a learner that explores k {} times on average", step,
                                                to_string(explorations)),
                          .witness = {{"N", to_string(explorations)}, {"T", std::to_string(horizon)}}};
    };
    if (previous == nullptr || previous->mass != profile.mass) {  // these depend on the law of the counts alone
      const Expr divergence =
          game.expect(profile.mass, [&](int ones, int zeros) { return -ln(game.ratio(ones, zeros)); });
      const Expr distance =
          game.expect(profile.mass, [&](int ones, int zeros) { return abs(game.ratio(ones, zeros) - 1) / 2; });
      if (compare(divergence, in_terms_of("kl", explorations)) != 0) return failure("The chain rule");
      if (exceeds(distance, in_terms_of("distance", explorations))) return failure("Pinsker's step");
      gap_bound = in_terms_of("gap", explorations);
    }
    previous = &profile;
    const Expr gap = game.expect(profile.exploits, [&](int ones, int zeros) { return game.ratio(ones, zeros) - 1; });
    if (exceeds(gap, gap_bound)) return failure("Claim 6");
  }
  return {true, fmt::format("all deterministic learners over {} rounds, which have {} distinct profiles", horizon,
                            profiles.size())};
}

}  // namespace

std::vector<Check> small_game_checks() {
  const auto row = [](const char* name, bool slow) {
    return Check{name,
                 "The chain rule, Pinsker's step and Claim 6, for every deterministic learner",
                 Check::Evidence::Finite,
                 slow,
                 {"horizon", "bias", "kl", "distance", "gap"},
                 check_small_games};
  };
  return {row("apple-small-games", false), row("apple-longer-games", true)};  // four rounds take seconds
}

}  // namespace regret::trade
