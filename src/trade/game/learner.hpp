// A learner, one round at a time: `post`, then `receive`. To write one, derive from `LearnerOf` its kind of feedback,
// which is then all that it can see. The built-in ones are in learners/table.hpp, and game.hpp plays any.
#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "regretcheck/expr/expr.hpp"
#include "regretcheck/sim/random.hpp"
#include "regretcheck/support/json.hpp"
#include "regretcheck/trade/game/protocol.hpp"

namespace regret {
class Run;
}

namespace regret::trade {

/// With this probability, a uniform point of the segment between two pairs of prices, which may be the same pair.
struct LawPart {
  double probability;
  PostedPrices from, to;

  bool is_atom() const { return from.seller() == to.seller() && from.buyer() == to.buyer(); }
};
using ActionLaw = std::vector<LawPart>;

inline ActionLaw certainly(const PostedPrices& prices) { return {{1, prices, prices}}; }
inline ActionLaw any_single_price() { return {{1, PostedPrices(0), PostedPrices(1)}}; }
/// The law of one grid price drawn from `probabilities`, which are scaled by `share`.
ActionLaw law_on_grid(const std::vector<double>& probabilities, double share = 1);
/// The law of the grid price, given that one is posted: Price-Hedge's distribution, and Blind-Exp3's pi.
std::vector<double> grid_probabilities(const ActionLaw& law, Grid grid);

class Learner {
 public:
  virtual ~Learner() = default;

  virtual FeedbackModel model() const = 0;
  virtual PostedPrices post(Random& random) = 0;
  /// The feedback on the prices just posted, of the kind that `model` names.
  virtual void receive(const Observation& observation) = 0;
  /// The law of the next `post`; empty if the learner does not say.
  virtual ActionLaw law() const { return {}; }
  /// Whether the feedback on the prices just posted matters. If not, `receive` need not be called.
  virtual bool listening() const { return true; }
};

template <class Kind>
class LearnerOf : public Learner {
 public:
  using Feedback = Kind;

  virtual void observe(const Feedback& feedback) = 0;

  FeedbackModel model() const final { return static_cast<FeedbackModel>(Observation(Feedback()).index()); }
  void receive(const Observation& observation) final { observe(std::get<Feedback>(observation)); }
};

class Chooser;
class Market;

/// A learner with its parameters fixed. Only `make` is required.
struct Tuned {
  /// A fresh learner for one run. It is called from several threads at once.
  std::function<std::unique_ptr<Learner>()> make;
  Json parameters = Json::object();

  // Prices known in advance are credited with their expected gain, and all others with their realised gain. The mean
  // is the same, and the first has less variance.
  Grid grid;
  std::optional<std::pair<Expr, Expr>> fixed_prices;

  /// One run's regret against an i.i.d. market, in place of the general loop.
  using Shortcut = std::function<double(const Market&, Run&)>;
  Shortcut rounds;  ///< loop.hpp, compiled for this learner's type
  Shortcut jump;    ///< an unbiased estimate that does not play every round
  /// loop.hpp against an adversary, compiled likewise.
  std::function<double(Chooser&, Run&)> rounds_against;
  bool jump_is_faster = true;
  bool jump_draws_every_round = false;  ///< so the limit on played rounds applies to it
};

}  // namespace regret::trade
