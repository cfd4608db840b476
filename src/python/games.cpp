// Simulation, also with players written in Python. A simulation with one runs on the calling thread and keeps the GIL,
// which Python then shares with other threads as it does for any Python code.
#include "regretcheck/algebra/value.hpp"
#include "regretcheck/combinatorial/problems.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/python/columns.hpp"
#include "regretcheck/sweep/simulate.hpp"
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
    action = set_->played(guest_.move(random).cast<std::vector<int>>());
  }
  void observe(const combinatorial::Action&, double loss) override { guest_.observe(loss); }

 private:
  Guest guest_;
  combinatorial::SharedSet set_;
};

/// Those of a class's `params` that are expressions in the game's names and in each other, as numbers.
Json worked_out(Assignments texts, Scope scope) {
  Json numbers = Json::object();
  const auto work_out = [&](const auto& entry) {
    const auto& [name, text] = entry;
    Expr value;
    try {
      value = expand(parse_expr(text, scope));
    } catch (const InputError&) {
      return false;
    }
    const double rounded = rounded_value("--param " + name, value);
    const bool whole = std::abs(rounded) <= kMaxHorizon && rounded == std::trunc(rounded);
    const std::optional<Rational> exact = whole ? Value(value).rational() : std::nullopt;
    numbers[name] = exact && is_integer(*exact) ? Json(numerator(*exact).convert_to<long>()) : Json(rounded);
    if (scope.find(name) == nullptr) scope.set(name, value);
    return true;
  };
  while (std::erase_if(texts, work_out) > 0) continue;
  return numbers;
}

/// What `simulate` is asked, but for the players in Python.
struct Request {
  Simulation simulation;
  trade::Guests guests;
  std::optional<Columns> trace;

  Request(std::string problem, std::map<std::string, std::vector<std::string>> options, const Assignments& common,
          Assignments settings, Assignments parameters, std::map<std::size_t, trade::Instance> instances, bool traced)
      : simulation{.problem = std::move(problem),
                   .options = std::move(options),
                   .settings = std::move(settings),
                   .parameters = std::move(parameters)},
        guests{.instances = std::move(instances)} {
    for (const auto& [name, text] : common) assign_option(simulation, name, text);
    if (common.contains("threads"))
      simulation.threads = parse_integer("--threads", common.at("threads"), 1, kMaxThreads);
    if (traced) simulation.tracer = std::bind_front(&Columns::add, &trace.emplace(simulation.horizon));
    check_options(simulation);
  }
};

std::string played(const Prepared& play) { return text_of(to_json(play({}))); }

std::string simulate_builtin(const Request& request) {
  return played(request.guests.instances.empty() ? prepare(request.simulation)
                                                 : prepare_with(request.simulation, request.guests));
}

/// `learner` is called with `worked_out`, and gives what makes a player, as `adversary` does.
std::string simulate_classes(const Request& request, py::handle learner, int feedback, py::handle adversary) {
  Simulation simulation = request.simulation;
  simulation.threads = 1;
  const Assignments params = learner.is_none() ? Assignments() : std::exchange(simulation.parameters, {});
  const auto maker = [&](const Quantities& values) { return learner(text_of(worked_out(params, values.scope()))); };
  if (!trade::is_problem(simulation.problem)) {
    const auto tune = [&](const combinatorial::Game& game, const Quantities& values) {
      return combinatorial::Tuned{
          [make = maker(values), set = game.set] { return std::make_unique<CombinatorialGuest>(make, set); },
          combinatorial::kGuestWork};
    };
    return played(combinatorial::prepare_with(simulation, {"the class", {}, tune}));
  }
  const auto model = static_cast<trade::FeedbackModel>(feedback);
  const auto tune = [&](const Quantities& values) {
    return trade::Tuned{[make = maker(values), model] { return std::make_unique<TradeGuest>(make, model); }};
  };
  trade::Guests guests = request.guests;
  if (!learner.is_none()) guests.learner = {"the class", model, {}, tune};
  if (!adversary.is_none()) guests.adversary = [=] { return std::make_unique<AdversaryGuest>(adversary); };
  return played(prepare_with(simulation, guests));
}

}  // namespace

void bind_games(py::module_& core) {
  py::class_<Request>(core, "Simulation")
      .def(py::init<std::string, std::map<std::string, std::vector<std::string>>, const Assignments&, Assignments,
                    Assignments, std::map<std::size_t, trade::Instance>, bool>())
      .def_property_readonly("horizon", [](const Request& request) { return request.simulation.horizon; })
      .def_property_readonly("trace", [](const Request& request) {
        return request.trace ? py::object(request.trace->arrays()) : py::none();
      });
  core.def("simulate", simulate_builtin, Long());
  core.def("simulate_classes", simulate_classes, py::call_guard<Interruptible>());
}

}  // namespace regret::python
