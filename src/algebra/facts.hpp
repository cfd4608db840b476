// What is known about the variables, and the signs that follow from it at a glance: by the signs of the operands, by
// intervals, and by linear reasoning, together.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "regretcheck/algebra/linear.hpp"
#include "regretcheck/algebra/sign.hpp"
#include "regretcheck/exact/interval.hpp"

namespace regret {

Sign signs_in(const Interval& x);
Sign signs_within(const Range& range);

/// That `e` is defined, and its sign is among `sign`.
struct Fact {
  Expr e;
  Sign sign = Sign::NonNegative;
  bool operator==(const Fact&) const = default;
};

/// A region: the points at which every fact holds, with integer values for the variables named so. Copies share what
/// they have worked out, so a region and its copies belong to one thread.
class Facts {
 public:
  explicit Facts(std::vector<Fact> facts, std::set<std::string> integers = {});
  Facts() : Facts(std::vector<Fact>()) {}
  Facts with(const Fact& fact) const;

  const std::vector<Fact>& list() const;
  const std::set<std::string>& integers() const;
  bool mentions(const std::string& variable) const;

  /// The signs that `e` may take where it is defined in the region. Sound, quick, and far from complete.
  Sign sign(const Expr& e) const;
  /// An enclosure of the same values.
  const Interval& interval(const Expr& e) const;
  /// The exact bounds that linear reasoning gives.
  Range range(const Expr& e) const;
  /// Whether the facts contradict each other at a glance.
  bool is_empty() const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace regret
