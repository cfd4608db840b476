#include "regretcheck/oracle/stand_in.hpp"

#include <fmt/format.h>

#include "regretcheck/combinatorial/problems.hpp"
#include "regretcheck/oracle/protocol.hpp"
#include "regretcheck/trade/problems.hpp"

namespace regret::oracle {
namespace {

/// The candidate, which is started when it is first needed.
struct Guest {
  std::function<Candidate()> start;
  Candidate candidate;
};

/// One run's exchange. The answer to a round's feedback is the next action, so feedback waits until that is wanted.
class Exchange {
 public:
  Exchange(std::shared_ptr<Guest> guest, Start start) : guest_(std::move(guest)), start_(std::move(start)) {}

  void tell(const Feedback& feedback) { waiting_ = write_feedback(feedback, start_.learner); }

  /// The next action, through `read`, which throws `InputError` if it cannot be played.
  template <class Read>
  auto ask(Random& random, const Read& read) {
    if (!guest_->candidate.answer) guest_->candidate = guest_->start();
    if (waiting_.empty()) {
      start_.seed = random.below(1U << 31);
      waiting_ = write_start(start_);
    }
    std::string answer;
    try {
      answer = guest_->candidate.answer(waiting_);
      return read(read_action(answer, start_.learner));
    } catch (const Misbehaviour& fault) {
      fail(fault.what());
    } catch (const InputError& error) {
      fail(fmt::format("answered '{}': {}", printable(answer), error.what()));
    }
  }

 private:
  [[noreturn]] void fail(const std::string& deed) const {
    const std::string errors = guest_->candidate.errors ? guest_->candidate.errors() : "";
    throw InputError("the program " + deed + (errors.empty() ? "" : "\nits standard error: " + errors));
  }

  std::shared_ptr<Guest> guest_;
  Start start_;
  std::string waiting_;
};

class PricesStandIn final : public trade::Learner {
 public:
  PricesStandIn(Exchange exchange, trade::FeedbackModel model) : exchange_(std::move(exchange)), model_(model) {}

  trade::FeedbackModel model() const override { return model_; }
  trade::PostedPrices post(Random& random) override {
    return exchange_.ask(
        random, [](const Action& action) { return trade::PostedPrices(action.seller_price, action.buyer_price); });
  }
  void receive(const trade::Observation& observation) override {
    if (const auto* full = std::get_if<trade::FullFeedback>(&observation)) {
      exchange_.tell({.seller = full->values.seller, .buyer = full->values.buyer});
    } else {
      exchange_.tell({.trade = std::get<trade::OneBitFeedback>(observation).trade});
    }
  }

 private:
  Exchange exchange_;
  trade::FeedbackModel model_;
};

class ArmsStandIn final : public combinatorial::Learner {
 public:
  ArmsStandIn(Exchange exchange, combinatorial::SharedSet set) : exchange_(std::move(exchange)), set_(std::move(set)) {}

  void act(Random& random, combinatorial::Action& action) override {
    action = exchange_.ask(random, [&](const Action& answer) { return set_->played(answer.arms); });
  }
  void observe(const combinatorial::Action&, double loss) override { exchange_.tell({.loss = loss}); }

 private:
  Exchange exchange_;
  combinatorial::SharedSet set_;
};

Prepared stand_in_for_trade(const Simulation& request, const std::shared_ptr<Guest>& guest, Start start) {
  const trade::LearnerKind& kind = trade::learner_kind(request.learner);
  const auto tune = [&](const Quantities& values) {
    const Json parameters = kind.tune(values).parameters;
    start.prices = parameters.at("K");
    start.eta = parameters.at("eta");
    start.gamma = parameters.value("gamma", 0.0);
    return trade::Tuned{
        [=, model = kind.model] { return std::make_unique<PricesStandIn>(Exchange(guest, start), model); }, parameters};
  };
  return trade::prepare_with(request, {.learner = {{kind.name, kind.model, kind.parameters, tune}}});
}

Prepared stand_in_for_exp2(const Simulation& request, const std::shared_ptr<Guest>& guest, Start start) {
  if (request.has("graph"))
    throw InputError("--graph: a program is told only k and n, so it plays on Figure 1's graph");
  const combinatorial::LearnerKind& kind = combinatorial::learner_kind(request.learner);
  const auto tune = [=, &kind](const combinatorial::Game& game, const Quantities& values) mutable {
    const Json parameters = kind.tune(game, values).result.parameters;
    start.k = game.set->shape().size;
    start.n = game.set->shape().arms;
    start.eta = parameters.at("eta");
    start.gamma = parameters.at("gamma");
    start.centre = parameters.at("centre");
    return combinatorial::Tuned{[=] { return std::make_unique<ArmsStandIn>(Exchange(guest, start), game.set); },
                                combinatorial::kGuestWork,
                                {.parameters = parameters}};
  };
  return combinatorial::prepare_with(request, {kind.name, kind.parameters, tune});
}

}  // namespace

Prepared prepare_stand_in(Simulation request, const std::function<Candidate()>& start) {
  request.threads = 1;
  const Start episode{.learner = parse_learner("--learner, with a program", request.learner),
                      .horizon = request.horizon,
                      .problem = request.problem};
  const auto stand_in = trade::is_problem(request.problem) ? stand_in_for_trade : stand_in_for_exp2;
  return stand_in(request, std::make_shared<Guest>(start), episode);
}

}  // namespace regret::oracle
