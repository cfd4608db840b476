#include "regretcheck/prover/best.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "regretcheck/expr/box.hpp"
#include "regretcheck/expr/derivative.hpp"
#include "regretcheck/expr/evaluate.hpp"
#include "regretcheck/prover/decide.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

Rational power_of_ten(long exponent) { return *exact_power(10, exponent); }

// The place of the last of `digits` significant digits of x.
Rational last_place(const Rational& x, long digits) {
  long exponent =
      x == 0 ? 0 : static_cast<long>(numerator(abs(x)).str().size()) - static_cast<long>(denominator(x).str().size());
  if (x != 0 && abs(x) < power_of_ten(exponent)) --exponent;
  return power_of_ten(exponent + 1 - digits);
}

// Moves a point towards where the conclusion's two sides are farthest apart, by Newton's method on each real variable
// in turn. What comes out is only a guess at a witness.
class Climber {
 public:
  Climber(const Claim& claim, const std::string& constant, long bits)
      : names_(names_in(claim, constant)), bits_(bits), at_(names_, bits, kMostTerms) {
    if (claim.conclusion.type != Cond::Type::Compare) return;
    const Expr gap = expand(claim.conclusion.left - claim.conclusion.right);
    if (gap.size() > kMostNodes) return;
    const auto bound = [](const std::optional<Expr>& end) {
      return end && end->is_closed() ? bounds_on(expand(*end), {}) : std::nullopt;
    };
    for (std::size_t i = 0; i < claim.binders.size(); ++i) {
      const Binder& x = claim.binders[i];
      const auto slope = x.integer ? std::nullopt : derivative(gap, x.name);
      if (const auto bend = slope ? derivative(*slope, x.name) : std::nullopt)
        moves_.push_back({i, at_.add(*slope / *bend), bound(x.lower), bound(x.upper)});
    }
  }

  Bindings operator()(Bindings point, const Rational& c) {
    constexpr int kSweeps = 4;
    if (moves_.empty()) return point;
    std::vector<Ball> values;
    values.reserve(names_.size());
    for (const std::string& name : names_)
      values.push_back(name == names_.back() ? Ball(c, bits_) : enclose(point.at(name), bits_));
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (const auto& [i, step, lower, upper] : moves_) {
        at_.move_to(values);
        const auto next = (values[i] - at_[step]).ends();
        if (!next || bit_size(next->first) > 4 * static_cast<std::size_t>(bits_)) continue;
        if ((lower && next->first <= lower->hi) || (upper && next->first >= upper->lo)) continue;
        values[i] = Ball(next->first, bits_);
        point[names_[i]] = next->first;
      }
    }
    return point;
  }

 private:
  struct Move {
    std::size_t variable, step;
    std::optional<Bounds> lower, upper;
  };

  static std::vector<std::string> names_in(const Claim& claim, const std::string& constant) {
    std::vector<std::string> names;
    names.reserve(claim.binders.size() + 1);
    for (const Binder& binder : claim.binders) names.push_back(binder.name);
    names.push_back(constant);
    return names;
  }

  static constexpr long kMostTerms = 1000;
  static constexpr std::size_t kMostNodes = 300;

  std::vector<std::string> names_;
  long bits_;
  Evaluator<Ball> at_;
  std::vector<Move> moves_;
};

// Refuting is much quicker than proving, so the bracket is narrowed by refutations alone, and only its end is proved.
class Bracket {
 public:
  Bracket(const Claim& claim, const std::string& constant, long digits)
      : claim_(claim), constant_(constant), digits_(digits), climb_(claim, constant, 4 * digits + 32) {}

  SharpConstant find() {
    find_both_sides();
    follow_witnesses();
    while (true) {
      while (const std::optional<Rational> middle = between()) (seems_to_hold(*middle) ? holding_ : failing_) = *middle;
      if (is_proved(holding_)) break;
      // The search for a proof found what the quick look had missed.
      Rational stride = (holding_ - failing_) * 16;
      for (failing_ = holding_; !seems_to_hold(holding_ = failing_ + stride); stride *= 16) failing_ = holding_;
    }
    seems_to_hold(failing_);
    return {std::min(failing_, holding_), std::max(failing_, holding_), holding_ > failing_, witnesses_.front()};
  }

 private:
  Claim at(const Rational& c) const { return substitute(claim_, {{constant_, c}}); }

  void find_both_sides() {
    std::optional<Rational> holding, failing;
    std::vector<Rational> guesses{1, 2, Rational(1) / 2, 0, -1};
    for (const long exponent : {1, 2, 3, 6, 12, 30, 100}) {
      guesses.insert(guesses.end(), {power_of_ten(exponent), power_of_ten(-exponent), -power_of_ten(exponent)});
    }
    for (std::size_t i = 0; i < guesses.size() && !(holding && failing); ++i) {
      try {
        (seems_to_hold(guesses[i]) ? holding : failing) = guesses[i];
      } catch (const Undefined&) {
        if (i + 1 == guesses.size() && !holding && !failing) throw;
      }
    }
    if (!holding || !failing) {
      throw Undecided(fmt::format("the claim {} at every value of {} tried, from -1e100 to 1e100",
                                  holding ? "seems to hold" : "fails", constant_));
    }
    holding_ = *holding;
    failing_ = *failing;
  }

  // A decimal of the digits asked for, strictly inside the bracket and near its middle.
  std::optional<Rational> between() const {
    const Rational lo = std::min(failing_, holding_), hi = std::max(failing_, holding_);
    if (lo < 0 && hi > 0) return Rational(0);
    const Rational large = std::max(abs(lo), abs(hi)), small = std::min(abs(lo), abs(hi));
    Rational middle = (small + large) / 2;
    if (small == 0) {
      if (large < power_of_ten(-std::max(kNearestZero, 3 * digits_))) return std::nullopt;
      middle = large / 1000;
    } else if (large > 100 * small) {
      middle = small * Rational(sqrt(floor(large / small)));
    }
    const Rational unit = last_place(middle, digits_);
    for (const Integer& steps : {floor(middle / unit), ceil(middle / unit)}) {
      if (small < steps * unit && steps * unit < large) return (hi > 0 ? 1 : -1) * steps * unit;
    }
    return std::nullopt;
  }

  // Near the sharp constant the worst point hardly moves, so a whole bisection can do without a search.
  void follow_witnesses() {
    constexpr int kTries = 3;
    for (int i = 0; i < kTries; ++i) {
      const Rational searched = holding_;
      while (const std::optional<Rational> middle = between()) (fails_nearby(*middle) ? failing_ : holding_) = *middle;
      if (holding_ == searched || seems_to_hold(holding_)) return;
      failing_ = std::exchange(holding_, searched);
    }
  }

  bool fails_nearby(const Rational& c) {
    checkpoint();
    const Claim claim = at(c);
    if (is_witness(witnesses_.front(), claim)) return true;
    const Bindings guess = climb_(witnesses_.front(), c);
    if (guess == witnesses_.front() || !is_witness(guess, claim)) return false;
    witnesses_.front() = guess;
    return true;
  }

  bool seems_to_hold(const Rational& c) {
    const Claim claim = at(c);
    const auto known =
        std::ranges::find_if(witnesses_, [&](const Bindings& point) { return is_witness(point, claim); });
    if (known != witnesses_.end()) {
      std::rotate(witnesses_.begin(), known, known + 1);
      return false;
    }
    return !note(decide(claim, kQuickSteps));
  }

  bool is_proved(const Rational& c) {
    const Decision decision = decide(at(c));
    if (decision.verdict != Verdict::Undecided) return !note(decision);
    throw Undecided(fmt::format("the claim fails at {} = {} and seems to hold at {}, but is not proved there: {}",
                                constant_, decimal_text(failing_), decimal_text(c), decision.reason));
  }

  bool note(const Decision& decision) {
    constexpr std::size_t kRemembered = 4;
    checkpoint();
    if (decision.verdict != Verdict::Refuted) return false;
    witnesses_.insert(witnesses_.begin(), decision.witness);
    witnesses_.resize(std::min(witnesses_.size(), kRemembered));
    return true;
  }

  static constexpr long kQuickSteps = 1, kNearestZero = 40;

  const Claim& claim_;
  const std::string& constant_;
  long digits_;
  Climber climb_;
  Rational failing_, holding_;
  std::vector<Bindings> witnesses_;  ///< the latest first
};

}  // namespace

SharpConstant best(const Claim& claim, const std::string& constant, long digits, double timeout_seconds) {
  if (substitute(claim, {{constant, 0}}) == claim)
    throw InputError(fmt::format("the claim does not depend on {}", constant));
  const Deadline deadline(timeout_seconds);
  try {
    return Bracket(claim, constant, digits).find();
  } catch (const TimedOut&) {
    throw Undecided(fmt::format("out of time before {} was enclosed", constant));
  }
}

Json to_json(const SharpConstant& constant) {
  return {{"lo", decimal_text(constant.lo)},
          {"hi", decimal_text(constant.hi)},
          {"holds", constant.holds_above ? "above" : "below"}};
}

}  // namespace regret
