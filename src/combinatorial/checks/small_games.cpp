// Lemmas 7 and 8 and the chain rule, exactly, for every deterministic learner on small games. P is the paper's
// Pr_{x,-j}, under which the best arm of task j is no better than the rest, and T_j counts the plays of that arm.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/combinatorial/checks/cases.hpp"
#include "regretcheck/combinatorial/sets/action_set.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::combinatorial {
namespace {

constexpr int kLongestGame = 3;

struct SmallGame {
  int k, n, horizon;
  std::vector<Action> actions;

  Bindings sizes() const { return {{"k", k}, {"n", n}, {"T", horizon}}; }
};

/// The first failure of `check` among the small games, or else a pass that lists them.
CheckOutcome on_small_games(const CheckSettings& settings, const std::string& scope,
                            const std::function<std::optional<std::string>(const SmallGame&)>& check) {
  using Sizes = std::vector<std::pair<int, int>>;
  const std::string& problem = settings.choice("problem", {"multitask", "ranking"});
  const Sizes sizes =
      problem == "ranking" ? Sizes{{1, 2}, {1, 3}, {2, 4}, {2, 5}} : Sizes{{1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 2}};
  for (const auto& [k, n] : sizes) {
    for (int horizon = 1; horizon <= kLongestGame; ++horizon) {
      const SmallGame game{k, n, horizon, enumerate(*action_set(problem, k, n))};
      if (const auto failure = check(game)) return refuted_at(game.sizes(), *failure);
    }
  }
  return {true, fmt::format("every deterministic learner, {}, for T <= {} and (k, n) in {}", scope, kLongestGame,
                            fmt::join(sizes, ", "))};
}

/// The best arms that an action plays in the other tasks, which under P is all that its loss depends on.
int hits_elsewhere(const Action& action, const Action& best, int task) {
  int hits = 0;
  for (int other = 0; other < std::ssize(action); ++other) hits += other != task && action[other] == best[other];
  return hits;
}

struct Range {
  Rational least, most;
};

void widen(std::optional<Range>& range, const Range& more) {
  range = range ? Range{std::min(range->least, more.least), std::max(range->most, more.most)} : more;
}

/// Along any sequence of observations a deterministic learner's actions are fixed, and the sequence has one density
/// under all the x* that give those actions the same mean losses. So the average of T_j over x* and the observations is
/// a mixture of its averages over such classes, whatever the learner and the noise. This is the range of those.
Range range_of_class_averages(const SmallGame& game) {
  const int count = static_cast<int>(game.actions.size());
  int sequences = 1, classes = 1;
  for (int round = 0; round < game.horizon; ++round) {
    sequences *= count;
    classes *= game.k;
  }
  std::set<std::pair<int, int>> averages;  // total plays, and members
  for (int sequence = 0; sequence < sequences; ++sequence) {
    checkpoint();
    for (int task = 0; task < game.k; ++task) {
      std::vector<std::pair<int, int>> tally(classes);
      for (const Action& best : game.actions) {
        int means = 0, plays = 0;
        for (int round = 0, digits = sequence; round < game.horizon; ++round, digits /= count) {
          const Action& action = game.actions[digits % count];
          means = means * game.k + hits_elsewhere(action, best, task);
          plays += action[task] == best[task];
        }
        tally[means].first += plays;
        ++tally[means].second;
      }
      averages.insert(tally.begin(), tally.end());
    }
  }
  std::optional<Range> range;
  for (const auto& [plays, members] : averages) {
    if (members > 0) widen(range, {Rational(plays) / members, Rational(plays) / members});
  }
  return *range;
}

/// A noise that keeps every logarithm exact: the loss is seen modulo 4, and is z above its mean with probability
/// 2^-kNoiseBits[z]. Each best arm played lowers the mean by 1.
constexpr std::array<int, 4> kNoiseBits{1, 2, 3, 3};

int surprise(int observed, int hits) { return kNoiseBits[(observed + hits) % kNoiseBits.size()]; }
Rational chance(int observed, int hits) { return Rational(1) / (1 << surprise(observed, hits)); }

/// The range, over all deterministic learners, of E_P[log2(P/Pr_x) - claimed[T_j]]. It is found by backward induction,
/// in which a history matters only through its length, its log-likelihood ratio and its T_j.
class Discrepancy {
 public:
  Discrepancy(const SmallGame& game, const Action& best, int task, std::vector<Rational> claimed)
      : horizon_(game.horizon), claimed_(std::move(claimed)) {
    for (const Action& action : game.actions) {
      moves_.emplace(hits_elsewhere(action, best, task), action[task] == best[task]);
    }
  }

  Range from(int round, int log_ratio, int plays) {
    if (round == horizon_) return {log_ratio - claimed_[plays], log_ratio - claimed_[plays]};
    std::optional<Range>& range = known_[{round, log_ratio, plays}];
    if (range) return *range;
    for (const auto& [hits, play] : moves_) {
      Range expected;
      for (int observed = 0; observed < std::ssize(kNoiseBits); ++observed) {
        const int evidence = surprise(observed, hits + play) - surprise(observed, hits);
        const Range rest = from(round + 1, log_ratio + evidence, plays + play);
        expected.least += chance(observed, hits) * rest.least;
        expected.most += chance(observed, hits) * rest.most;
      }
      widen(range, expected);
    }
    return *range;
  }

 private:
  int horizon_;
  std::vector<Rational> claimed_;
  std::set<std::pair<int, int>> moves_;  ///< hits elsewhere, and whether the arm in question is played
  std::map<std::array<int, 3>, std::optional<Range>> known_;
};

/// The setting `divergence` at each number of plays. Being linear, it commutes with the expectation.
std::vector<Rational> claimed_divergences(const CheckSettings& settings, const SmallGame& game) {
  Rational one_round;
  for (int z = 0; z < std::ssize(kNoiseBits); ++z) one_round += chance(z, 0) * (surprise(z, 1) - surprise(z, 0));
  Bindings values = game.sizes();
  values["round"] = one_round;
  std::vector<Rational> claimed;
  for (int plays = 0; plays <= game.horizon; ++plays) {
    values["plays"] = plays;
    const std::optional<Rational> value = Value(settings.at("divergence", values)).rational();
    if (!value || (plays > 1 && *value - claimed.back() != claimed[1] - claimed[0])) {
      throw InputError(fmt::format("'divergence' must be linear in plays, with rational coefficients, but is {}",
                                   settings.text("divergence")));
    }
    claimed.push_back(*value);
  }
  return claimed;
}

}  // namespace

CheckOutcome check_blind_plays(const CheckSettings& settings) {
  settings.require_a_bound();
  std::string open_case;
  CheckOutcome outcome = on_small_games(settings, "under any noise", [&](const SmallGame& game) {
    const auto within = [&](const Range& range) {
      const auto side = [&](const std::string& name, const Rational& value) {
        return settings.has(name) ? compare(value, settings.at(name, game.sizes())) : 0;
      };
      return side("at_least", range.least) >= 0 && side("at_most", range.most) <= 0;
    };
    const int arm = game.actions.front().front();
    const Rational stubborn =
        Rational(game.horizon *
                 std::ranges::count(game.actions, arm, [](const Action& best) { return best.front(); })) /
        game.actions.size();
    if (!within({stubborn, stubborn})) {
      return std::optional("a learner that never changes its action averages " + to_string(stubborn));
    }
    if (const Range range = range_of_class_averages(game); open_case.empty() && !within(range)) {
      open_case = fmt::format("at {} the average is only known to lie from {} to {}", to_string(game.sizes()),
                              to_string(range.least), to_string(range.most));
    }
    return std::optional<std::string>();
  });
  if (outcome.passed && !open_case.empty()) throw Undecided(open_case);
  return outcome;
}

CheckOutcome check_chain_rule(const CheckSettings& settings) {
  return on_small_games(settings, "under a noise of four values", [&](const SmallGame& game) {
    const std::vector<Rational> claimed = claimed_divergences(settings, game);
    for (const Action& best : game.actions) {
      for (int task = 0; task < game.k; ++task) {
        const Range range = Discrepancy(game, best, task, claimed).from(0, 0, 0);
        if (range.least == 0 && range.most == 0) continue;
        return std::optional(fmt::format("for some learner the divergence differs from that by {} bits",
                                         to_string(range.most != 0 ? range.most : range.least)));
      }
    }
    return std::optional<std::string>();
  });
}

}  // namespace regret::combinatorial
