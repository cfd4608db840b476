// The law of a correct learner's next choice, with room for the rounding of its arithmetic.
#pragma once

#include <vector>

namespace regret::oracle {

/// Bounds on the probability of an event, for any correct learner.
struct Chance {
  double exact = 0, least = 0, most = 0;

  /// The same, when the event may gain or lose this much probability.
  Chance blurred(double blur) const;
};

/// Of any event, for the granularity of a single-precision uniform draw and of a cumulative sum.
inline constexpr double kLeastBlur = 4e-6;
/// Of any log-odds, however short the history.
inline constexpr double kLeastSlack = 1e-3;
/// Twice the relative error of one operation in single precision.
inline constexpr double kSingleRounding = 0x1p-23;

class Law {
 public:
  /// Uniform. If `may_underflow`, a choice that was ever too unlikely for single precision may have any lesser weight.
  explicit Law(std::size_t size, bool may_underflow = false);
  void set(std::vector<double> probabilities);

  double slack = kLeastSlack;  ///< how far the log-odds of an event may be off
  double blur = kLeastBlur;    ///< and then its probability

  std::size_t size() const { return probabilities_.size(); }
  double operator[](std::size_t choice) const { return probabilities_[choice]; }
  /// Whether it is likelier than the typical draw. No choice leads in a uniform law.
  bool leads(std::size_t choice) const { return probabilities_[choice] > typical_; }
  bool has_sunk(std::size_t choice) const { return sunk_[choice] != 0; }

  Chance chance_of(std::size_t choice) const;
  /// That the choice is one for which `event` is true.
  template <class Event>
  Chance chance(const Event& event) const {
    double mass = 0, afloat = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      if (!event(i)) continue;
      mass += probabilities_[i];
      if (!has_sunk(i)) afloat += probabilities_[i];
    }
    return widen(mass, afloat);
  }

 private:
  Chance widen(double mass, double afloat) const;

  std::vector<double> probabilities_;
  std::vector<char> sunk_;
  bool may_underflow_;
  double afloat_ = 1;  ///< the mass of the choices that have not sunk
  double typical_ = 1;
};

}  // namespace regret::oracle
