// The three learners, written out from their definitions with no use of the library's, and faults to plant in them.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "regretcheck/oracle/candidate.hpp"
#include "regretcheck/oracle/protocol.hpp"

namespace regret::oracle::testing {

enum class Fault {
  None,
  // Any learner
  EtaHigh,
  EtaLow,
  EtaSlightlyHigh,
  EtaBarelyHigh,
  EtaDecays,
  EtaCapped,
  Overflow,
  ClippedScores,
  WeightFloor,
  TinyWeightFloor,
  Underflow,
  SamplingFloor,
  Truncated,
  Greedy,
  LateUpdates,
  MissedUpdates,
  StopsLearning,
  Restarts,
  Forgets,
  LeakyStart,
  StaleParameters,
  FixedSeed,
  ShortCycle,
  StickyDraws,
  // On a grid
  GridFromZero,
  PricesSwapped,
  // Price-Hedge
  StrictSeller,
  StrictBuyer,
  NegativeGains,
  VolumeForGain,
  RoundedValuations,
  BanditFeedback,
  // With exploration
  GammaHigh,
  GammaLow,
  GammaDecays,
  PeriodicExploration,
  CoinReused,
  ClippedEstimate,
  // Blind-Exp3
  RatesSwapped,
  WeightWithoutK,
  WeightOffByOne,
  ImplicitExploration,
  LinearUpdate,
  ExploresByWeight,
  SkipsTopPrice,
  RoundRobin,
  FairCoin,
  ReversedCoin,
  NarrowRange,
  UniformReused,
  HeadsOnly,
  LearnsWhileExploiting,
  MixedExploitation,
  // EXP2
  Uncentred,
  CentreOfOneTask,
  Ridge,
  UnmixedCovariance,
  DiagonalCovariance,
  NotInverted,
  ExploresByTask,
  ExtraUniformPlay,
  ClippedLoss,
};

/// Ways to be correct.
struct Style {
  bool gumbel = false;   ///< or else by the cumulative sum
  bool reseeds = true;   ///< or else one stream runs through all episodes
  int decimals = 17;     ///< of the prices
  bool reports = false;  ///< its probabilities
};

template <class Real>
class LiteralLearner {
 public:
  LiteralLearner(Fault fault, Style style) : fault_(fault), style_(style) {}

  std::string operator()(const std::string& line) {
    const auto request = read_request(line, start_.learner);
    if (const auto* start = std::get_if<Start>(&request)) {
      begin(*start);
    } else {
      observe(std::get<Feedback>(request));
    }
    ++round_;
    return write_action(act(), start_.learner);
  }

 private:
  using Reals = std::vector<Real>;

  bool has(Fault fault) const { return fault_ == fault; }
  std::size_t size() const { return scores_.size(); }

  Real uniform() {
    if (has(Fault::ShortCycle) && ++draws_ % 500 == 0) engine_.seed(start_.seed);
    if (!has(Fault::StickyDraws) || engine_() % 10 != 0) last_uniform_ = (engine_() >> 8) * Real(0x1p-24);
    return last_uniform_;
  }

  void begin(const Start& start) {
    if (!has(Fault::StaleParameters) || scores_.empty()) eta_ = start.eta;
    start_ = start;
    gamma_ = std::min(start.gamma * (has(Fault::GammaHigh) ? 1.1 : has(Fault::GammaLow) ? 0.9 : 1), 1.0);
    if (has(Fault::RatesSwapped)) std::swap(eta_, gamma_);
    const std::size_t count = start.learner == Learner::Exp2 ? std::lround(std::pow(start.n, start.k)) : start.prices;
    if (!has(Fault::LeakyStart) || count != size()) scores_.assign(count, 0);
    pending_.assign(count, 0);
    if (style_.reseeds) engine_.seed(has(Fault::FixedSeed) ? 1 : start.seed);
    round_ = draws_ = 0;
  }

  Real eta() const {
    if (has(Fault::EtaDecays)) return eta_ / std::pow(round_, 0.05);
    if (has(Fault::EtaBarelyHigh)) return eta_ * Real(1.02);
    if (has(Fault::EtaCapped)) return std::min<Real>(eta_, 1);
    return eta_ * (has(Fault::EtaHigh) ? 1.1 : has(Fault::EtaLow) ? 0.9 : has(Fault::EtaSlightlyHigh) ? 1.04 : 1);
  }
  Real gamma() const { return has(Fault::GammaDecays) ? gamma_ * std::min(1.0, std::sqrt(1000.0 / round_)) : gamma_; }

  Reals weights() const {
    const Real top = has(Fault::Overflow) ? 0 : *std::ranges::max_element(scores_);
    Reals w(size());
    Real total = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      w[i] = std::exp(scores_[i] - top);
      if (has(Fault::SamplingFloor)) w[i] = std::max<Real>(w[i], 1e-3);
      if (has(Fault::Truncated) && w[i] < 2e-3) w[i] = 0;
      if (has(Fault::Greedy)) w[i] = scores_[i] == top;
      total += w[i];
    }
    for (Real& x : w) x /= total;
    return w;
  }

  Reals mixed(Reals w) const {
    for (Real& x : w) x = (1 - gamma()) * x + gamma() / size();
    return w;
  }

  std::size_t draw(const Reals& w, Real u) {
    if (style_.gumbel) {
      Reals keys(size());
      for (std::size_t i = 0; i < size(); ++i) keys[i] = std::log(w[i]) - std::log(-std::log(uniform()));
      return std::ranges::max_element(keys) - keys.begin();
    }
    std::size_t i = 0;
    while (i + 1 < size() && !(u < w[i])) u -= w[i++];
    return i;
  }

  Action act() {
    const Real coin = gamma_ > 0 ? uniform() : 1;
    exploring_ = has(Fault::PeriodicExploration) ? std::floor(round_ * gamma()) > std::floor((round_ - 1) * gamma())
                                                 : coin < gamma();
    if (has(Fault::ExtraUniformPlay) && uniform() < Real(0.005)) exploring_ = true;
    const Reals w = has(Fault::MixedExploitation) ? mixed(weights()) : weights();
    const Real u = has(Fault::CoinReused) ? coin : uniform();
    if (!exploring_ || has(Fault::ExploresByWeight) || has(Fault::ExploresByTask)) {
      choice_ = draw(w, u);
    } else {
      choice_ = has(Fault::RoundRobin) ? turn_++ % size() : u * (size() - has(Fault::SkipsTopPrice));
      choice_ = std::min(choice_, size() - 1);
    }
    Action action = start_.learner == Learner::Exp2 ? play_arms() : post_prices();
    const Reals law = start_.learner == Learner::Exp2 ? mixed(w) : w;
    if (style_.reports) action.probabilities.assign(law.begin(), law.end());
    return action;
  }

  Real price(std::size_t i) const { return Real(i + !has(Fault::GridFromZero)) / size(); }

  Action post_prices() {
    Real p = price(choice_), q = p;
    if (exploring_) {
      const Real coin = uniform();
      heads_ = coin < (has(Fault::FairCoin) ? 0.5 : has(Fault::ReversedCoin) ? 1 - p : p);
      const Real u = (has(Fault::UniformReused) ? coin : uniform()) * (has(Fault::NarrowRange) ? 0.95 : 1);
      (heads_ ? p : q) = heads_ ? u * p : p + u * (1 - p);
    }
    if (has(Fault::PricesSwapped)) std::swap(p, q);
    const double scale = std::pow(10.0, style_.decimals);
    return {std::round(p * scale) / scale, std::round(q * scale) / scale};
  }

  std::vector<int> coordinates(std::size_t action) const {
    std::vector<int> ones(start_.k);
    for (int task = start_.k - 1; task >= 0; --task, action /= start_.n)
      ones[task] = task * start_.n + action % start_.n;
    return ones;
  }

  Action play_arms() {
    std::vector<int> arms = coordinates(choice_);
    choice_ = 0;
    for (int& arm : arms) {
      arm = has(Fault::ExploresByTask) && uniform() < gamma() ? engine_() % start_.n : arm % start_.n;
      choice_ = choice_ * start_.n + arm;
    }
    return {.arms = arms};
  }

  Reals hedge_gains(Real s, Real b) const {
    if (has(Fault::RoundedValuations))
      std::tie(s, b) = std::pair(std::round(s * 1000) / 1000, std::round(b * 1000) / 1000);
    Reals gains(size());
    for (std::size_t i = 0; i < size(); ++i) {
      const Real p = price(i);
      const bool trade = (has(Fault::StrictSeller) ? s < p : s <= p) && (has(Fault::StrictBuyer) ? p < b : p <= b);
      if (trade || (has(Fault::NegativeGains) && b <= p && p <= s)) gains[i] = has(Fault::VolumeForGain) ? 1 : b - s;
      if (has(Fault::BanditFeedback) && i != choice_) gains[i] = 0;
    }
    return gains;
  }

  Reals blind_gains(bool trade) const {
    Reals gains(size());
    if (!trade || (!exploring_ && !has(Fault::LearnsWhileExploiting)) || (has(Fault::HeadsOnly) && !heads_))
      return gains;
    Real estimate = (has(Fault::WeightWithoutK) ? 1 : size() - has(Fault::WeightOffByOne)) / gamma();
    if (has(Fault::ImplicitExploration)) estimate = 1 / (gamma() / size() + Real(0.001));
    if (has(Fault::ClippedEstimate)) estimate = std::min<Real>(estimate, 100);
    gains[choice_] = has(Fault::LinearUpdate) ? std::log1p(eta() * estimate) / eta() : estimate;
    return gains;
  }

  /// P^+ x, as the solution for P with the projection on its null space added.
  Reals solve_with_covariance() const {
    const int n = start_.n, d = start_.k * n;
    std::vector<Reals> a(d, Reals(d + 1));
    const Reals law = has(Fault::UnmixedCovariance) ? weights() : mixed(weights());
    for (std::size_t action = 0; action < size(); ++action) {
      const std::vector<int> ones = coordinates(action);
      for (const int i : ones) {
        for (const int j : ones) a[i][j] += has(Fault::DiagonalCovariance) && i != j ? 0 : law[action];
      }
    }
    for (const int i : coordinates(choice_)) a[i][d] = 1;
    for (int i = 0; i < d; ++i) {
      for (int j = 0; j < d; ++j)
        a[i][j] += has(Fault::Ridge) ? Real(1e-3) * (i == j) : Real(i / n == j / n) / n - Real(1) / d;
    }
    for (int pivot = 0; pivot < d && !has(Fault::NotInverted); ++pivot) {
      for (int j = d; j >= pivot; --j) a[pivot][j] /= a[pivot][pivot];
      for (int i = 0; i < d; ++i) {
        for (int j = d; j >= pivot && i != pivot; --j) a[i][j] -= a[i][pivot] * a[pivot][j];
      }
    }
    Reals solution(d);
    for (int i = 0; i < d; ++i) solution[i] = a[i][d];
    return solution;
  }

  Reals exp2_gains(Real loss) const {
    if (has(Fault::ClippedLoss)) loss = std::min<Real>(loss, 1);
    loss -= has(Fault::Uncentred) ? 0 : has(Fault::CentreOfOneTask) ? 0.5 : start_.centre;
    Reals gains(size());
    if (loss == 0) return gains;
    Reals estimate = solve_with_covariance();
    for (Real& x : estimate) x = has(Fault::ClippedEstimate) ? std::clamp<Real>(loss * x, -10, 10) : loss * x;
    for (std::size_t action = 0; action < size(); ++action) {
      for (const int i : coordinates(action)) gains[action] -= estimate[i];
    }
    return gains;
  }

  void observe(const Feedback& feedback) {
    Reals gains = start_.learner == Learner::PriceHedge  ? hedge_gains(feedback.seller, feedback.buyer)
                  : start_.learner == Learner::BlindExp3 ? blind_gains(feedback.trade)
                                                         : exp2_gains(feedback.loss);
    if (has(Fault::LateUpdates)) std::swap(gains, pending_);
    if ((has(Fault::MissedUpdates) && round_ % 100 == 0) || (has(Fault::StopsLearning) && round_ > 3000)) return;
    const Real rate = eta();
    for (std::size_t i = 0; i < size(); ++i) scores_[i] += rate * gains[i];
    const Real top = *std::ranges::max_element(scores_);
    for (Real& score : scores_) {
      if (has(Fault::ClippedScores)) score = std::clamp<Real>(score, -700, 700);
      if (has(Fault::WeightFloor)) score = std::max<Real>(score, top + std::log(1e-12));
      if (has(Fault::TinyWeightFloor)) score = std::max<Real>(score, top + std::log(1e-300));
      if (has(Fault::Underflow) && score < top - 745) score = -INFINITY;
      if (has(Fault::Restarts) && round_ == 4096) score = 0;
      if (has(Fault::Forgets)) score *= Real(0.999);
    }
  }

  Fault fault_;
  Style style_;
  Start start_;
  Real eta_ = 0, gamma_ = 0, last_uniform_ = 0;
  Reals scores_, pending_;     ///< the log-weight of each price or action, and the gains not yet added
  std::mt19937 engine_{2024};  // NOLINT(bugprone-random-generator-seed): tests repeat
  long round_ = 0, draws_ = 0;
  std::size_t choice_ = 0, turn_ = 0;
  bool exploring_ = false, heads_ = false;
};

template <class Real = double>
Candidate literal(Fault fault, Style style = {}) {
  return {LiteralLearner<Real>(fault, style)};
}

}  // namespace regret::oracle::testing
