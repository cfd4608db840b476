#include "regretcheck/oracle/vectors/kinds.hpp"
#include "regretcheck/trade/learners/table.hpp"

namespace regret::oracle {
namespace {

constexpr Mistake kFloatRoot{"floating-root",
                             "takes an integer root in floating point, which is off by one near a power"};
constexpr Mistake kLogBase{"log-base", "takes a logarithm that is not the natural one"};
constexpr Mistake kGridShift{"grid-off-by-one", "uses the grid {0, ..., (K - 1)/K}, where it is {1/K, ..., 1}"};
constexpr Mistake kGridTies{"strict-grid-ties", "gives nothing to a grid price that equals s or b, where ties trade"};
constexpr Mistake kReversed{"negative-gain", "updates the prices between b and s when s > b, where nothing trades"};
constexpr Mistake kOverflow{"overflow", "lets the weights overflow"};
constexpr Mistake kWeightFloor{"weight-floor", "puts a floor under the weights, or lets them underflow for good"};
constexpr Mistake kImportance{"importance-weight", "estimates a trade by something other than K/gamma"};

void add_tunings(Vectors& vectors) {
  VectorKind kind(vectors, "tuning",
                  "A parameter at horizon T, which may need 64 bits. price-hedge: K = floor(sqrt(T)), eta = "
                  "sqrt(ln(K)/T). blind-exp3: K = floor(T^(1/4)), eta = ln(T)^(2/3)/(2 T^(3/4)), gamma = "
                  "ln(T)^(1/3)/T^(1/4).");
  for (const char* learner : {"price-hedge", "blind-exp3"}) {
    const std::vector<Declared>& parameters = trade::learner_kind(learner).parameters;
    for (const std::int64_t horizon :
         {16L, 9'999L, 10'000L, 9'999'999'999'999'999L, 10'000'000'000'000'000L, kMaxHorizon - 1}) {
      const Quantities tuned({.horizon = horizon}, {}, parameters);
      for (const Declared& parameter : parameters) {
        const bool whole = parameter.name == "K";
        kind.add({{"learner", learner}, {"T", horizon}, {"parameter", parameter.name}},
                 Value(tuned.expr(parameter.name)), whole ? kFloatRoot : kLogBase, {whole ? 0 : 1e-12, 0});
      }
    }
  }
}

/// A vector for each price's share of exp(log_weights).
void add_shares(VectorKind& kind, Json input, const std::vector<Rational>& log_weights, const Mistake& catches) {
  const Rational top = std::ranges::max(log_weights);
  std::vector<Expr> weights;
  weights.reserve(log_weights.size());
  for (const Rational& x : log_weights) weights.push_back(exp(Expr(x - top)));
  for (std::size_t i = 0; i < weights.size(); ++i) {
    input["index"] = i;
    // Relative alone, so that a floor shows; a log-weight of 1e5 is itself rounded by 1e-11 a step.
    kind.add(input, Value(weights[i] / add(weights)), catches, {1e-7, 1e-300});
  }
}

void add_hedge_weights(Vectors& vectors) {
  struct Stretch {
    double seller, buyer;
    int rounds;
  };
  struct Case {
    int prices;
    double eta;
    std::vector<Stretch> history;
    Mistake catches;
  };
  VectorKind kind(vectors, "hedge-weight",
                  "The probability that Price-Hedge posts the price (index + 1)/K after the history, each entry of "
                  "which lasts for its number of rounds.");
  for (const Case& c : std::initializer_list<Case>{{5, 0.5, {{0.1, 0.7, 2}, {0.35, 0.95, 1}}, kGridShift},
                                                   {4, 1, {{0.25, 0.75, 1}, {0.5, 1, 2}}, kGridTies},
                                                   {3, 1, {{0.9, 0.1, 3}, {0.2, 0.5, 1}}, kReversed},
                                                   {4, 50, {{0, 1, 1000}, {0.46875, 0.53125, 1}}, kOverflow},
                                                   {4, 50, {{0, 0.375, 100}, {0.625, 1, 99}}, kWeightFloor}}) {
    std::vector<Rational> log_weights(c.prices);
    Json history = Json::array();
    for (const auto& [seller, buyer, rounds] : c.history) {
      history.push_back({{"s", seller}, {"b", buyer}, {"rounds", rounds}});
      const Rational s = as_written(seller), b = as_written(buyer);
      for (int i = 0; i < c.prices; ++i) {
        const Rational price = Rational(i + 1) / c.prices;
        if (s <= price && price <= b) log_weights[i] += as_written(c.eta) * rounds * (b - s);
      }
    }
    add_shares(kind, {{"K", c.prices}, {"eta", c.eta}, {"history", history}}, log_weights, c.catches);
  }
}

void add_blind_weights(Vectors& vectors) {
  struct Case {
    double eta, gamma;
    std::vector<int> trades;
    Mistake catches;
  };
  VectorKind kind(vectors, "blind-weight",
                  "Blind-Exp3's pi of the price (index + 1)/K, once trades[i] explorations of price i have traded.");
  for (const Case& c : std::initializer_list<Case>{{0.01, 0.3, {3, 0, 1, 7, 2}, kImportance},
                                                   {0.05, 0.25, {20'000, 20'001, 19'998}, kOverflow},
                                                   {50, 0.5, {1, 0}, kWeightFloor}}) {
    std::vector<Rational> log_weights;
    log_weights.reserve(c.trades.size());
    for (const int count : c.trades)
      log_weights.push_back(as_written(c.eta) * c.trades.size() / as_written(c.gamma) * count);
    add_shares(kind, {{"K", c.trades.size()}, {"eta", c.eta}, {"gamma", c.gamma}, {"trades", c.trades}}, log_weights,
               c.catches);
  }
}

}  // namespace

void add_learner_vectors(Vectors& vectors) {
  add_tunings(vectors);
  add_hedge_weights(vectors);
  add_blind_weights(vectors);
}

}  // namespace regret::oracle
