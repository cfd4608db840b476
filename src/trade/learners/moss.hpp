// Audibert and Bubeck's MOSS. An arm's index depends on its own rewards alone, so the arms wait in a heap.
#pragma once

#include <cstdint>
#include <vector>

namespace regret::trade {

class MossIndex {
 public:
  MossIndex(std::size_t arms, std::int64_t horizon);

  /// The arm with the greatest mean + sqrt(max(0, ln(T/(K n)))/n) after n plays; unplayed arms first, and ties to the
  /// lowest.
  std::size_t leader() const { return heap_.front().number; }
  /// The leader's reward, in [0, 1].
  void reward(double value);

 private:
  struct Arm {
    double index, total, plays;
    std::size_t number;

    bool before(const Arm& other) const {
      return index > other.index || (index == other.index && number < other.number);
    }
  };

  double rounds_per_arm_;
  std::vector<Arm> heap_;
};

}  // namespace regret::trade
