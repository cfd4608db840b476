// Enclosures of expressions, in balls (at a point) or intervals (over a range).
#pragma once

#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "regretcheck/exact/interval.hpp"
#include "regretcheck/expr/expr.hpp"

namespace regret {

inline constexpr long kMaxSumTerms = 10'000'000;

/// Expressions laid out once, to be evaluated at many points; what they share is computed once. A finite `Ball` shows
/// that the expanded expression is defined; the requirements of definitions are not looked at.
template <class Number>
class Evaluator {
 public:
  /// A sum of more than `max_terms` terms is unknown, unless it is closed and the limit is above 10,000: see
  /// long_sum.hpp.
  Evaluator(std::vector<std::string> variables, long bits, long max_terms = kMaxSumTerms);

  /// Returns the handle for `operator[]`.
  std::size_t add(const Expr& e);
  /// One value a variable, in order.
  void move_to(std::span<const Number> point);
  const Number& operator[](std::size_t handle);

 private:
  struct Slot {
    Expr node;
    std::vector<std::size_t> operands;
    Number value;
    unsigned long stamp = 0;  ///< the `move_to` at which `value` was computed
    bool moves = !node.is_closed();
  };

  Number compute(const Slot& slot);
  Number sum(const Slot& slot);
  Number integrate(const Slot& slot);

  std::vector<std::string> variables_;
  long bits_, max_terms_;
  std::vector<Slot> slots_;  ///< the variables come first
  std::unordered_map<Expr, std::size_t> handles_;
  unsigned long stamp_ = 1;
};

/// The range of one node from those of its operands. Unknown for a variable, sum, integral or definition.
Interval enclose_node(const Expr& node, long bits, const std::function<const Interval&(std::size_t)>& operand);

/// A ball around a closed expression, at a working precision of `bits`.
Ball enclose(const Expr& closed, long bits);

}  // namespace regret
