// All that the oracle knows of one learner: how to play it, the law of its actions, the episodes that test it, and the
// mistakes that implementers tend to make. A new learner is a file in this folder, and its fields in protocol.cpp.
#pragma once

#include <memory>

#include "regretcheck/oracle/conform/examiner.hpp"
#include "regretcheck/oracle/protocol.hpp"
#include "regretcheck/sim/random.hpp"

namespace regret::oracle {

/// The library's own learner, as `serve` runs it.
struct Player {
  std::function<Action(Random&)> act;
  std::function<void(const Feedback&)> observe;
};

/// What an action shows of the learner's draws.
struct Move {
  enum class Kind {
    Plays,     ///< `choice` was drawn from the law
    Explores,  ///< Blind-Exp3 estimates the price `choice`, with `second` as its other price
    Unclear,   ///< it explores, but both prices are on the grid
  };
  Kind kind = Kind::Plays;
  std::size_t choice = 0;
  double second = 0;
  double leverage = 1;  ///< for EXP2: about how much its estimate magnifies this round's loss
};

/// A correct learner's state in one episode, following the candidate's moves.
class Model {
 public:
  virtual ~Model() = default;

  virtual const Law& law() const = 0;
  /// Throws `Misbehaviour` for an action that the learner cannot take.
  virtual Move read(const Action& action) const = 0;
  virtual void examine(const Move& move, Examiner& examiner) const = 0;
  virtual void learn(const Move& move, const Feedback& feedback) = 0;
  /// The vectors that an action's `probabilities` may stand for, the usual one first.
  virtual std::vector<std::vector<Chance>> readings() const = 0;
};

/// What the tester knows as it chooses the feedback on a move.
struct Situation {
  const Start& start;
  const Law& law;
  const Move& move;
  std::int64_t round;   ///< from 0
  std::int64_t length;  ///< of the episode; its last round gets no feedback
  Random& random;
};

/// Copied for each episode, so it may keep state.
using Policy = std::function<Feedback(const Situation&)>;

struct Scenario {
  std::string purpose;  ///< told to a candidate that fails here: "when valuations tie with the grid"
  Start start;
  std::int64_t length = 0;
  Policy policy;
  int episodes = 1;
};

/// The parameters that the user has fixed.
struct Pins {
  std::map<std::string, double> values;
  std::string problem;

  bool has(const std::string& name) const { return values.contains(name); }
  double get(const std::string& name, double wanted) const { return has(name) ? values.at(name) : wanted; }
};

/// A mistake that amounts to running the right learner on the wrong input.
struct Suspect {
  std::string says;  ///< "its learning rate eta is 1.1 times the one given"
  std::function<void(Start&)> misreads = {};
  std::function<void(const Start&, Feedback&)> mishears = {};
  bool late = false;  ///< each update comes a round late
};

struct Rules {
  std::vector<std::string> parameters;  ///< those that can be pinned
  std::int64_t default_rounds = 0;
  /// These two throw `InputError` for parameters out of range.
  std::function<Player(const Start&)> player;
  std::function<std::unique_ptr<Model>(const Start&, bool may_underflow)> model;
  /// The episodes of one pass, numbered from 0. The last is the longest, and grows from pass to pass.
  std::function<std::vector<Scenario>(const Pins&, int pass, Random&)> scenarios;
  std::vector<Suspect> suspects;
};

Rules price_hedge_rules();
Rules blind_exp3_rules();
Rules exp2_rules();
const Rules& rules_of(Learner learner);

// What the learners' files share.

/// A suspect for each of several wrong values of a rate. `says` has a place for the factor.
void suspect_rate(std::vector<Suspect>& suspects, const std::string& says, void (*scale)(Start&, double));
void suspect_learning_rate(std::vector<Suspect>& suspects);
/// `shortest` times 1, 4, 16, 64, and round again.
std::int64_t long_length(std::int64_t shortest, int pass);
/// The chance of each choice of a law.
std::vector<Chance> chances(const Law& law);
/// scale * chance + offset, for each.
std::vector<Chance> rescaled(std::vector<Chance> chances, double scale, double offset);

template <class T>
T one_of(const std::vector<T>& values, Random& random) {
  return values[random.below(values.size())];
}

}  // namespace regret::oracle
