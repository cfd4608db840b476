// Random instances, as the text of a file and, by unrelated means, as a sampler and a density in doubles.
#pragma once

#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "regretcheck/trade/gft.hpp"

namespace regret::trade::testing {

/// Ends and prices are multiples of 1/kGrid, so that ties are common and exact in doubles.
inline constexpr int kGrid = 8;

struct Shape {
  const char* formula;
  double (*at)(double s, double b);
  double most;
};

inline const std::vector<Shape> kShapes{
    {"1", [](double, double) { return 1.0; }, 1},
    {"(1 + b - s)", [](double s, double b) { return 1 + b - s; }, 2},
    {"s^2*(1 - b)", [](double s, double b) { return s * s * (1 - b); }, 1},
    {"(1 + s)/(2 + b - s)", [](double s, double b) { return (1 + s) / (2 + b - s); }, 2},
};

struct RandomPiece {
  int s0, s1, b0, b1;
  int weight;  ///< a factor of the shape on a rectangle, and otherwise 16 times the mass
  std::size_t shape;

  bool is_rectangle() const { return s0 < s1 && b0 < b1; }
};

struct RandomInstance {
  std::vector<RandomPiece> pieces;

  std::string text() const {
    std::string file = "normalize = true\n";
    const auto range = [](int from, int to) {
      return from == to ? fmt::format("\"{}/{}\"", from, kGrid)
                        : fmt::format("[\"{}/{}\", {}]", from, kGrid, 1.0 * to / kGrid);
    };
    for (const RandomPiece& piece : pieces) {
      file += fmt::format("[[piece]]\nseller = {}\nbuyer = {}\n", range(piece.s0, piece.s1), range(piece.b0, piece.b1));
      file += piece.is_rectangle() ? fmt::format("density = \"{}*{}\"\n", piece.weight, kShapes[piece.shape].formula)
                                   : fmt::format("mass = \"{}/16\"\n", piece.weight);
    }
    return file;
  }
  Instance load() const { return parse_instance(text(), "random"); }
  friend std::ostream& operator<<(std::ostream& out, const RandomInstance& instance) { return out << instance.text(); }
};

inline int random_below(int end) { return *rc::gen::resize(100, rc::gen::inRange(0, end)); }

inline RandomInstance random_pieces(bool singular, int shapes) {
  RandomInstance instance;
  const auto range = [&] {
    const int from = random_below(kGrid + (singular ? 1 : 0));
    const bool point = singular && (from == kGrid || random_below(4) == 0);
    return std::pair(from, point ? from : from + 1 + random_below(kGrid - from));
  };
  for (int count = 1 + random_below(4); count > 0; --count) {
    const auto [s0, s1] = range();
    const auto [b0, b1] = range();
    RandomPiece piece{s0, s1, b0, b1, 1 + random_below(5), static_cast<std::size_t>(random_below(shapes))};
    instance.pieces.push_back(piece);
    if (!piece.is_rectangle() || s1 - s0 < 2 || random_below(3) > 0) continue;
    ++piece.s0;
    piece.weight = -1 - random_below(piece.weight);
    instance.pieces.push_back(piece);
  }
  return instance;
}

/// Overlapping pieces of the first `shapes` shapes, some with a negative piece cut out of them.
inline RandomInstance random_instance(bool singular, int shapes = 4) {
  return *rc::gen::exec([=] { return random_pieces(singular, shapes); });
}

/// On the grid or half way between.
inline std::pair<Rational, Rational> random_prices() {
  const int p = random_below(2 * kGrid + 1), q = p + random_below(2 * kGrid + 1 - p);
  return {Rational(p, 2 * kGrid), Rational(q, 2 * kGrid)};
}

}  // namespace regret::trade::testing
