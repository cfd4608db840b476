// Pictures, as values, and their drawing as SVG. Series differ in dashes and markers, so they read in greyscale.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace regret::report {

struct Axis {
  std::string label;
  bool logarithmic = false;
  std::optional<std::pair<double, double>> range;  ///< empty: fit the data
  std::optional<double> step;                      ///< between ticks; empty: automatic
};

/// The error bar of an estimate spans this many standard errors each way.
inline constexpr double kBarErrors = 2;

struct Point {
  double x = 0, y = 0;
  double error = 0;  ///< half the height of the error bar
};

/// Points that the axes cannot show (not finite, or not positive on a logarithmic axis) leave a gap.
struct Series {
  enum class Style { Line, Markers, MarkedLine };  ///< markers come with error bars

  std::string name;  ///< in the legend, unless empty
  std::vector<Point> points;
  Style style = Style::Line;
};

/// A rectangle behind the series.
struct Box {
  enum class Fill { Light, Dark, Hatched, Shaded };

  double left = 0, right = 0, bottom = 0, top = 0;
  std::string label;
  Fill fill = Fill::Light;
};

/// All text is drawn as it is, whatever characters it holds.
struct Plot {
  std::string title;
  Axis x, y;
  std::vector<Series> series;
  std::vector<Box> boxes;
  bool square = false;
  std::vector<Plot> inset;  ///< at most one, drawn small in the lower middle
};

/// A standalone SVG document, drawn by gnuplot. Throws `InputError` if that is not installed.
std::string to_svg(const Plot& plot);

}  // namespace regret::report
