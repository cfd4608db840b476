// Values as Boost.Multiprecision floats, for arithmetic at high precision where no enclosure is needed.
#pragma once

#include <boost/multiprecision/mpfr.hpp>

#include "regretcheck/algebra/value.hpp"

namespace regret {

template <unsigned Digits>
using Real =
    boost::multiprecision::number<boost::multiprecision::mpfr_float_backend<Digits>, boost::multiprecision::et_off>;

/// Correct to about one unit in the last of `Digits` decimal places.
template <unsigned Digits>
Real<Digits> to_real(const Value& value) {
  return Real<Digits>(value.decimal(Digits + 3));
}

}  // namespace regret
