#include "regretcheck/oracle/conform.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <chrono>

#include "regretcheck/oracle/conform/diagnosis.hpp"
#include "regretcheck/oracle/conform/pins.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {
namespace {

/// The episodes before the current one are kept for the diagnosis until they add up to this many rounds.
constexpr std::size_t kRoundsRecorded = 40'000;

/// A kind of episode is played again for at least this long, so that chance seldom hides a trend.
constexpr std::int64_t kFollowUpRounds = 1500;

/// One-to-one on 31 bits, which any language takes as a seed, and with no pattern for a weak generator to echo.
std::uint64_t scrambled_seed(std::uint64_t x) {
  for (int i = 0; i < 3; ++i) {
    x = (x * 0x2c1b3c6d) & 0x7fffffff;
    x ^= x >> 15;
  }
  return x;
}

std::string circumstances_of(const Scenario& scenario) {
  const Json fields = parameters(scenario.start);
  std::vector<std::string> settings;
  for (const auto& [name, value] : fields.items()) {
    if (value.is_number()) settings.push_back(fmt::format("{} = {:g}", name, value.get<double>()));
  }
  return fmt::format("{}; {}", scenario.purpose, fmt::join(settings, ", "));
}

void check_probabilities(const std::vector<double>& reported, const Model& model) {
  std::string complaint;
  const auto readings = model.readings();
  for (const std::vector<Chance>& reading : readings) {
    if (reading.size() != reported.size()) continue;
    const auto [wrong, due] = std::ranges::mismatch(reported, reading, [](double p, const Chance& chance) {
      return chance.least - 1e-4 <= p && p <= chance.most + 1e-4;
    });
    if (wrong == reported.end()) return;
    if (!complaint.empty()) continue;
    complaint = fmt::format("reports {:.6g} as probability {} of {}, expected {:.6g}", *wrong,
                            wrong - reported.begin() + 1, reported.size(), due->exact);
  }
  if (!complaint.empty()) throw Misbehaviour(complaint);
  throw Misbehaviour(fmt::format("reports {} probabilities, expected {}", reported.size(), readings[0].size()));
}

class Session {
 public:
  Session(const Trial& trial, const Candidate& candidate, const Progress& progress)
      : trial_(trial),
        candidate_(candidate),
        progress_(progress),
        learner_(parse_learner("--learner", trial.learner)),
        rules_(rules_of(learner_)),
        pins_(read_pins(trial, learner_)),
        last_round_(trial.rounds.value_or(rules_.default_rounds)),
        random_(trial.seed),
        next_seed_(1 + random_.below(1 << 30)) {
    if (last_round_ < 1 || last_round_ > kMaxRounds) {
      throw InputError(fmt::format("--rounds: must be from 1 to {}, not {}", kMaxRounds, last_round_));
    }
    result_.seed = trial.seed;
  }

  Conformance run() {
    std::string misbehaviour;
    try {
      for (; result_.rounds < last_round_; ++pass_) play_pass();
    } catch (const Misbehaviour& what) {
      const Episode& episode = record_.back();
      const std::string place = fmt::format("round {} {}", episode.moves.size() + 1, episode.circumstances);
      misbehaviour = result_.last_line.empty() ? what.what() : fmt::format("{} ({})", what.what(), place);
    }
    conclude(misbehaviour);
    return result_;
  }

 private:
  void play_pass() {
    std::vector<Scenario> scenarios = rules_.scenarios(pins_, pass_, random_);
    for (Scenario& scenario : scenarios) {
      scenario.start.horizon = pins_.get("T", scenario.length);
      scenario.length = std::min(scenario.length, scenario.start.horizon);
      if (pass_ == 0) rules_.model(scenario.start, true);  // refuses bad pins before any play
    }
    for (const Scenario& scenario : scenarios) {
      // A small fault shows in one kind of episode, so that kind is played for as long as it adds to the suspicion.
      // The last kind is too long for that.
      bool again = adds_suspicion(scenario, scenario.episodes);
      while (again && &scenario != &scenarios.back())
        again = adds_suspicion(scenario, 1 + kFollowUpRounds / scenario.length);
    }
  }

  /// Plays so many episodes, and says whether they did, short of a rejection.
  bool adds_suspicion(const Scenario& scenario, std::int64_t episodes) {
    const double before = examiner_.evidence().suspicion();
    for (; episodes > 0 && result_.rounds < last_round_; --episodes) play_episode(scenario);
    return examiner_.evidence().suspicion() > before + 1e-6 && !examiner_.evidence().rejects();
  }

  void play_episode(const Scenario& scenario) {
    Episode& episode = open_record(scenario);
    const auto model = rules_.model(episode.start, !trial_.strict);
    const Policy policy = scenario.policy;
    examiner_.begin_episode(episode.circumstances);
    std::string request = write_start(episode.start);
    for (std::int64_t round = 0;; ++round) {
      const Move move = ask(request, *model);
      episode.moves.push_back(move);
      model->examine(move, examiner_);
      end_round();
      if (round + 1 == scenario.length || result_.rounds >= last_round_) return;
      const Feedback feedback = policy({episode.start, model->law(), move, round, scenario.length, random_});
      episode.feedback.push_back(feedback);
      model->learn(move, feedback);
      request = write_feedback(feedback, learner_);
    }
  }

  Episode& open_record(const Scenario& scenario) {
    if (!record_.empty()) recorded_ += record_.back().moves.size();
    while (!record_.empty() && recorded_ - record_.front().moves.size() > kRoundsRecorded) {
      recorded_ -= record_.front().moves.size();
      record_.pop_front();
    }
    Episode& episode = record_.emplace_back(Episode{scenario.start, circumstances_of(scenario)});
    episode.start.seed = scrambled_seed(next_seed_++);
    return episode;
  }

  Move ask(const std::string& request, const Model& model) {
    ++result_.rounds;
    result_.last_line = candidate_.answer(request);
    Action action;
    try {
      action = read_action(result_.last_line, learner_);
    } catch (const InputError& error) {
      throw Misbehaviour(
          fmt::format("printed '{}', which is not an action: {}", printable(result_.last_line), error.what()));
    }
    const Move move = model.read(action);
    if (!action.probabilities.empty()) check_probabilities(action.probabilities, model);
    return move;
  }

  void end_round() {
    checkpoint();
    examiner_.end_round();
    // The verdict is settled at a rejection. About one more pass makes the figures and the diagnosis worth reading.
    if (examiner_.evidence().rejects())
      last_round_ = std::min(last_round_, result_.rounds + rules_.default_rounds / 15);
    if (result_.rounds == 1) began_ = std::chrono::steady_clock::now();
    if (result_.rounds % 64 != 0) return;
    double done = static_cast<double>(result_.rounds) / last_round_;
    if (!trial_.rounds && pass_ > 0) {
      done = std::max(
          done, std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count() / kDefaultSeconds);
      if (done >= 1) last_round_ = result_.rounds;
    }
    if (progress_) progress_(std::min(done, 1.0));
  }

  void conclude(const std::string& misbehaviour) {
    result_.last_line = printable(result_.last_line);
    result_.conforms = misbehaviour.empty() && !examiner_.evidence().rejects();
    if (result_.conforms) {
      result_.reason = fmt::format("no test tells it from {} in {} rounds", trial_.learner, result_.rounds);
      if (examiner_.saw_underflow()) {
        result_.notes.emplace_back(
            "a price that fell behind by a factor of over 1e35 never came back, so its weight underflows to 0: keep "
            "the logarithms of the weights. --strict rejects this");
      }
      if (pass_ == 1 && trial_.rounds) result_.notes.emplace_back("so few rounds may leave some kinds of episode out");
      return;
    }
    if (candidate_.errors) result_.errors = candidate_.errors();
    if (!examiner_.evidence().rejects()) {
      result_.reason = misbehaviour;
      return;
    }
    result_.reason = examiner_.evidence().describe();
    if (const auto mistake = diagnose(rules_, record_)) result_.reason += ". It behaves as if " + *mistake;
    if (!misbehaviour.empty()) result_.notes.push_back("later it " + misbehaviour);
  }

  const Trial& trial_;
  const Candidate& candidate_;
  const Progress& progress_;
  Learner learner_;
  const Rules& rules_;
  Pins pins_;
  std::int64_t last_round_;
  Random random_;
  std::uint64_t next_seed_;
  int pass_ = 0;
  std::chrono::steady_clock::time_point began_;
  Examiner examiner_;
  std::deque<Episode> record_;
  std::size_t recorded_ = 0;  ///< rounds, in all its episodes but the current one
  Conformance result_;
};

}  // namespace

Conformance conform(const Trial& trial, const Candidate& candidate, const Progress& progress) {
  return Session(trial, candidate, progress).run();
}

std::string explain(const Conformance& result) {
  std::string text = result.conforms ? result.reason : fmt::format("it {}.", result.reason);
  for (const std::string& note : result.notes) text += "\nnote: " + note;
  if (result.conforms) return text;
  text += fmt::format("\nrepeat with: --seed {} --rounds {}", result.seed, result.rounds);
  if (!result.last_line.empty()) text += "\nits last line: " + result.last_line;
  if (!result.errors.empty()) text += "\nits standard error:\n" + boost::trim_right_copy(result.errors);
  return text;
}

Json to_json(const Conformance& result) {
  return {{"verdict", result.conforms ? "conforms" : "differs"},
          {"reason", result.reason},
          {"rounds", result.rounds},
          {"seed", result.seed},
          {"notes", result.notes},
          {"last_line", result.last_line},
          {"stderr", result.errors}};
}

}  // namespace regret::oracle
