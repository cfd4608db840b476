// Formulas as series to plot.
#pragma once

#include "regretcheck/report/plot.hpp"
#include "regretcheck/trade/curve.hpp"

namespace regret::report {

/// The value of a formula at each of these values of its one variable.
std::vector<Point> sample(const Expr& formula, const std::string& variable, const std::vector<Rational>& values);

/// A curve of expected GFT, broken where it jumps.
Series curve_series(const std::string& name, const std::vector<trade::Arc>& curve);

/// What `trade gft --plot` draws: the curve, with its maximisers marked.
Plot curve_plot(const std::string& title, const std::string& objective, const std::vector<trade::Arc>& curve,
                const trade::Maximum& top);

}  // namespace regret::report
