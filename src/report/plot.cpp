// gnuplot never sees the text of a plot, since its strings can run commands. It lays out a placeholder of the same
// length, and the escaped text takes that place in the SVG.
#include "regretcheck/report/plot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <cstdio>
#include <memory>

#include "regretcheck/report/text.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"
#include "regretcheck/support/utf8.hpp"

namespace regret::report {
namespace {

constexpr std::array kColours{"#000000", "#0060a8", "#c84b00", "#007a5a", "#9a4a8a", "#666666"};
constexpr std::array kDashes{"1", "(10,5)", "(2,4)", "(12,4,2,4)", "(5,5)"};
constexpr std::array kMarkers{7, 5, 9, 13, 6, 4};
constexpr std::array kFills{"fc '#e4ecf4' fs solid border lc 'black'", "fc '#8fb4d9' fs solid border lc 'black'",
                            "fc '#e8a384' fs pattern 6 border lc 'black'", "fc '#e8a384' fs solid noborder"};

class Placeholders {
 public:
  /// A gnuplot string that stands for `text`.
  std::string quote(const std::string& text) {
    if (text.empty()) return "''";
    texts_.push_back(text);
    return fmt::format("'@{:x<{}}@'", texts_.size() - 1, std::clamp(count_characters(text) - 2, 1L, kLongest));
  }

  std::string fill(std::string_view svg) const {
    std::string result;
    for (std::size_t open = svg.find('@'); open != std::string_view::npos; open = svg.find('@')) {
      const std::size_t close = svg.find('@', open + 1);
      result += svg.substr(0, open);
      result += escape_markup(texts_.at(std::stoul(std::string(svg.substr(open + 1, close - open - 1)))));
      svg.remove_prefix(close + 1);
    }
    return result += svg;
  }

 private:
  static constexpr long kLongest = 80;

  std::vector<std::string> texts_;
};

bool can_show(const Axis& axis, double value) { return std::isfinite(value) && (!axis.logarithmic || value > 0); }

bool can_show(const Plot& plot, const Point& point) { return can_show(plot.x, point.x) && can_show(plot.y, point.y); }

/// The ends of a point's error bar. On a logarithmic axis one that would reach 0 stops a decade down.
std::vector<double> bar_ends(const Plot& plot, const Point& point) {
  const double error = std::isfinite(point.error) ? point.error : 0;
  return {can_show(plot.y, point.y - error) ? point.y - error : point.y / 10, point.y + error};
}

/// The rows "x y low high", with a blank one for a gap.
std::string data_rows(const Plot& plot, const Series& series) {
  std::string rows;
  for (const Point& point : series.points) {
    rows += can_show(plot, point) ? fmt::format("{} {} {}\n", point.x, point.y, fmt::join(bar_ends(plot, point), " "))
                                  : "\n";
  }
  return rows + "e\n";
}

/// The values to be shown along the two axes.
std::pair<std::vector<double>, std::vector<double>> shown_values(const Plot& plot) {
  std::vector<double> across, up;
  for (const Series& series : plot.series) {
    for (const Point& point : series.points) {
      if (!can_show(plot, point)) continue;
      across.push_back(point.x);
      for (const double end : bar_ends(plot, point)) up.push_back(end);
    }
  }
  return {across, up};
}

std::string axis_commands(char name, const Axis& axis, const std::vector<double>& values, Placeholders& texts) {
  std::string commands =
      fmt::format("set {0}label {1} noenhanced\nset {0}tics nomirror out scale 0.5\n", name, texts.quote(axis.label));
  const auto [least, most] = values.empty() ? std::ranges::minmax_result<double>{1, 1} : std::ranges::minmax(values);
  if (axis.logarithmic) {
    commands += fmt::format("set logscale {}{}\n", name, most < 100 * least ? " 2" : "");
    if (most >= 100 * least) commands += fmt::format("set format {0} '10^{{%T}}'\nunset m{0}tics\n", name);
  }
  if (axis.step) commands += fmt::format("set {}tics {:e}\n", name, *axis.step);
  // gnuplot cannot fit a range to no value, or to a single one.
  std::optional<std::pair<double, double>> range = axis.range;
  if (!range && least == most)
    range = axis.logarithmic ? std::pair(least / 2, most * 2)
                             : std::pair(least - 1 - std::abs(least), most + 1 + std::abs(most));
  if (!range && axis.logarithmic) range = {least / 1.5, most * 1.5};  // room for the outermost markers
  if (range) commands += fmt::format("set {}range [{:e}:{:e}]\n", name, range->first, range->second);
  return commands;
}

std::string box_commands(const Box& box, Placeholders& texts) {
  std::string commands = fmt::format("set object rectangle from {:e},{:e} to {:e},{:e} back {}\n", box.left, box.bottom,
                                     box.right, box.top, kFills.at(static_cast<std::size_t>(box.fill)));
  if (box.label.empty()) return commands;
  return commands + fmt::format("set label {} at {:e},{:e} center front noenhanced\n", texts.quote(box.label),
                                (box.left + box.right) / 2, (box.bottom + box.top) / 2);
}

std::string plot_commands(const Plot& plot, Placeholders& texts) {
  std::string commands = fmt::format("set title {} noenhanced\nset border 3\nset grid lc '#dddddd' dt 1 lw 0.5\n",
                                     texts.quote(plot.title));
  commands += "set key below Left reverse noenhanced samplen 3 height 0.8\nset xlabel offset 0,0.4\n";
  if (plot.square) commands += "set size square\n";
  const auto [across, up] = shown_values(plot);
  commands += axis_commands('x', plot.x, across, texts);
  commands += axis_commands('y', plot.y, up, texts);
  for (const Box& box : plot.boxes) commands += box_commands(box, texts);

  std::vector<std::string> curves{"NaN notitle"};
  std::string data;
  for (std::size_t index = 0; index < plot.series.size(); ++index) {
    const Series& series = plot.series[index];
    if (std::ranges::none_of(series.points, [&](const Point& point) { return can_show(plot, point); })) continue;
    constexpr std::array kStyles{"1:2 with lines", "1:2:3:4 with yerrorbars", "1:2:3:4 with yerrorlines"};
    std::string curve =
        fmt::format("'-' using {} lc '{}' lw 1.8 dt {}", kStyles.at(static_cast<std::size_t>(series.style)),
                    kColours[index % kColours.size()], kDashes[index % kDashes.size()]);
    if (series.style != Series::Style::Line) curve += fmt::format(" pt {} ps 0.8", kMarkers[index % kMarkers.size()]);
    curves.push_back(curve + " title " + texts.quote(series.name));
    data += data_rows(plot, series);
  }
  return commands + fmt::format("set errorbars lc 'black' dt 1\nplot {}\n{}", fmt::join(curves, ", "), data);
}

std::string run_gnuplot(const std::string& script) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> input(std::tmpfile(), std::fclose);
  if (!input || std::fputs(script.c_str(), input.get()) < 0 || std::fseek(input.get(), 0, SEEK_SET) != 0) {
    throw InputError("cannot write a temporary file for gnuplot");
  }
  const std::string command = fmt::format("gnuplot --default-settings < /dev/fd/{}", fileno(input.get()));
  // NOLINTNEXTLINE(bugprone-command-processor): the command holds no text of the user
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(popen(command.c_str(), "r"), pclose);
  std::string svg = output ? read_file(fmt::format("/dev/fd/{}", fileno(output.get()))) : "";
  if (!output || pclose(output.release()) != 0) {
    checkpoint();  // Ctrl-C reaches gnuplot too
    throw InputError("plots are drawn by gnuplot, which is missing or failed (on Debian: apt-get install gnuplot-nox)");
  }
  return svg;
}

}  // namespace

std::string to_svg(const Plot& plot) {
  Placeholders texts;
  std::string script =
      fmt::format("set terminal svg size {} dynamic enhanced font 'sans-serif,17' background 'white'\n",
                  plot.square ? "560,540" : "640,540");
  script += "set multiplot\n" + plot_commands(plot, texts);
  for (const Plot& inset : plot.inset) {
    script +=
        "reset\nset margins screen 0.44, screen 0.74, screen 0.37, screen 0.64\nset tics font ',13'\nset title font "
        "',13' offset 0,-0.8\n";
    script += plot_commands(inset, texts);
  }
  return boost::replace_first_copy(texts.fill(run_gnuplot(script + "unset multiplot\n")), "<title>Gnuplot",
                                   "<title>" + escape_markup(plot.title));
}

}  // namespace regret::report
