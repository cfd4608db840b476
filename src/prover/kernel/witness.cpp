#include "regretcheck/prover/kernel/witness.hpp"

#include <fmt/format.h>

#include "regretcheck/algebra/algebra.hpp"
#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {

bool refutes(const Bindings& point, const Claim& claim) {
  std::vector<Expr> values;
  try {
    for (const Binder& binder : claim.binders) values.push_back(Value(point.at(binder.name)).expr());
  } catch (const Undefined&) {
    return false;  // not a point at all
  }
  try {
    for (std::size_t i = 0; i < values.size(); ++i) {
      Algebra algebra;
      if (claim.binders[i].integer && !algebra.is_whole(algebra.normal(values[i]))) return false;
      if (!holds(substitute(range_of(claim.binders[i]), point))) return false;
    }
    return holds(substitute(claim.hypothesis, point)) && !holds(substitute(claim.conclusion, point));
  } catch (const Undefined& error) {
    if (point.empty()) throw;
    throw Undefined(fmt::format("the claim is undefined at {}: {}", to_string(point), error.what()));
  }
}

}  // namespace regret
