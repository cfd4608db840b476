// Simulation and conformance, also with players written in Python. A simulation with one runs on the calling thread and
// keeps the GIL, which Python then shares with other threads as it does for any Python code.
#include <fmt/format.h>

#include "regretcheck/combinatorial/game.hpp"
#include "regretcheck/combinatorial/setup.hpp"
#include "regretcheck/oracle/conform.hpp"
#include "regretcheck/python/bindings.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/sweep/simulate.hpp"
#include "regretcheck/trade/game/game.hpp"
#include "regretcheck/trade/learners/table.hpp"
#include "regretcheck/trade/problems.hpp"

namespace regret::python {
namespace {

/// A player is made at its first move, which is when the run's stream is there to seed it.
class Guest {
 public:
  explicit Guest(py::handle make) : make_(make) {}

  py::object move(Random& random) {
    if (!move_) std::tie(move_, observe_) = make_(random.below(1U << 31)).cast<std::pair<py::object, py::object>>();
    return move_();
  }
  template <class... Seen>
  void observe(const Seen&... seen) const {
    observe_(seen...);
  }

 private:
  py::handle make_;
  py::object move_, observe_;
};

class TradeGuest final : public trade::Learner {
 public:
  TradeGuest(py::handle make, trade::FeedbackModel model) : guest_(make), model_(model) {}

  trade::FeedbackModel model() const override { return model_; }
  trade::PostedPrices post(Random& random) override {
    const auto [seller, buyer] = guest_.move(random).cast<std::pair<double, double>>();
    return {seller, buyer};
  }
  void receive(const trade::Observation& observation) override {
    std::visit([this](const auto& feedback) { tell(feedback); }, observation);
  }

 private:
  void tell(const trade::FullFeedback& seen) const { guest_.observe(seen.values.seller, seen.values.buyer); }
  void tell(const trade::TwoBitFeedback& seen) const { guest_.observe(seen.seller_accepts, seen.buyer_accepts); }
  void tell(const trade::OneBitFeedback& seen) const { guest_.observe(seen.trade); }
  void tell(const trade::BanditFeedback& seen) const { guest_.observe(seen.gain); }

  Guest guest_;
  trade::FeedbackModel model_;
};

class AdversaryGuest final : public trade::Adversary {
 public:
  explicit AdversaryGuest(py::handle make) : guest_(make) {}

  std::size_t choose(Random& random) override { return guest_.move(random).cast<std::size_t>(); }
  void observe(const trade::PostedPrices& prices, const trade::Valuations& values) override {
    guest_.observe(prices.seller(), prices.buyer(), values.seller, values.buyer);
  }

 private:
  Guest guest_;
};

class CombinatorialGuest final : public combinatorial::Learner {
 public:
  CombinatorialGuest(py::handle make, combinatorial::SharedSet set) : guest_(make), set_(std::move(set)) {}

  void act(Random& random, combinatorial::Action& action) override {
    const auto arms = guest_.move(random).cast<std::vector<int>>();
    const auto played = set_->from_arms(arms);
    if (!played)
      throw InputError(fmt::format("the learner must play an action of the set, not [{}]", fmt::join(arms, ", ")));
    action = *played;
  }
  void observe(const combinatorial::Action&, double loss) override { guest_.observe(loss); }

 private:
  Guest guest_;
  combinatorial::SharedSet set_;
};

std::string simulate_builtin(const Simulation& request) { return text_of(to_json(simulate(request))); }

std::string simulate_trade(Simulation request, py::handle learner, int feedback, py::handle adversary) {
  request.threads = 1;
  check_options(request);
  trade::Tuned tuned{
      [=] { return std::make_unique<TradeGuest>(learner, static_cast<trade::FeedbackModel>(feedback)); }};
  if (learner.is_none()) tuned = trade::tune_learner(request.learner, request.horizon, request.parameters);
  request.parameters.clear();
  // An adversary in Python takes the place of `cycle`, which has loaded its instances.
  if (!adversary.is_none()) request.options["adversary"] = {"cycle"};
  trade::Opponent opponent = trade::opponent_for(request);
  if (!adversary.is_none())
    opponent = {opponent.instances, [=] { return std::make_unique<AdversaryGuest>(adversary); }};
  return text_of(to_json(trade::prepare_game(request, tuned, opponent)({})));
}

std::string simulate_combinatorial(Simulation request, py::handle learner) {
  request.threads = 1;
  check_options(request);
  const combinatorial::Setup setup = combinatorial::read_setup(request);
  const combinatorial::Game game{setup.graph ? setup.graph : combinatorial::action_set(setup.problem, setup.k, setup.n),
                                 read_law(setup, read_quantities(setup, request), !request.has("no-clip"))};
  // So costly a round is followed by a checkpoint soon enough.
  const combinatorial::Tuned tuned{[&] { return std::make_unique<CombinatorialGuest>(learner, game.set); }, 1e4};
  return text_of(to_json(SimulationResult{.regret = expected_regret(game, tuned, request),
                                          .parameters = {{"sigma", game.law.sigma}, {"eps", game.law.eps}}}));
}

std::string report(const oracle::Conformance& result) {
  Json document = to_json(result);
  document["explanation"] = explain(result);
  return text_of(document);
}

std::string conform_command(const oracle::Trial& trial, const std::vector<std::string>& command, double patience) {
  return report(conform(trial, oracle::start_candidate(command, patience)));
}

std::string conform_function(const oracle::Trial& trial, py::handle answer) {
  return report(conform(
      trial, oracle::Candidate{[answer](const std::string& line) { return answer(line).cast<std::string>(); }}));
}

Simulation make_request(std::string problem, std::map<std::string, std::vector<std::string>> options,
                        std::string learner, const Assignments& sizes, Assignments settings, Assignments parameters,
                        const std::string& method, std::string trace) {
  Simulation request{.problem = std::move(problem),
                     .options = std::move(options),
                     .learner = std::move(learner),
                     .settings = std::move(settings),
                     .parameters = std::move(parameters),
                     .method = parse_method(method),
                     .trace = std::move(trace)};
  const auto read = [&sizes](const char* name, auto& field, std::int64_t least, std::int64_t most) {
    if (sizes.contains(name)) field = parse_integer(name, sizes.at(name), least, most);
  };
  read("horizon", request.horizon, 1, kMaxHorizon);
  read("runs", request.runs, 1, kMaxRuns);
  read("seed", request.seed, 0, std::numeric_limits<std::int64_t>::max());
  read("threads", request.threads, 1, kMaxThreads);
  return request;
}

oracle::Trial make_trial(std::string learner, const std::string& seed, const std::optional<std::string>& rounds,
                         Assignments parameters, std::string problem, bool strict) {
  oracle::Trial trial{.learner = std::move(learner),
                      .parameters = std::move(parameters),
                      .problem = std::move(problem),
                      .strict = strict};
  trial.seed = parse_integer("seed", seed, 0, std::numeric_limits<std::int64_t>::max());
  if (rounds) trial.rounds = parse_integer("rounds", *rounds, 1, oracle::kMaxRounds);
  return trial;
}

}  // namespace

void bind_games(py::module_& core) {
  py::class_<Simulation>(core, "Simulation").def(py::init(&make_request)).def_readonly("horizon", &Simulation::horizon);
  py::class_<oracle::Trial>(core, "Trial").def(py::init(&make_trial));
  core.attr("PATIENCE") = oracle::kDefaultPatience;
  core.def("simulate", simulate_builtin, Long());
  core.def("simulate_trade", simulate_trade, py::call_guard<Interruptible>());
  core.def("simulate_combinatorial", simulate_combinatorial, py::call_guard<Interruptible>());
  core.def("conform_command", conform_command, Long());
  core.def("conform_function", conform_function, py::call_guard<Interruptible>());
}

}  // namespace regret::python
