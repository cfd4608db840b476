#include "regretcheck/expr/quadrature.hpp"

namespace regret {

Ball quadrature(const Expr&, long bits) { return Ball::unknown(bits); }

}  // namespace regret
