#include "regretcheck/trade/game/sampler.hpp"

#include <fmt/format.h>

#include <numeric>

#include "regretcheck/support/error.hpp"

namespace regret::trade {

Sampler::Sampler(const Instance& instance) : tiles_(cut_into_tiles(instance)) {
  constexpr double kMaxAttempts = 10'000;
  for (const Piece& piece : instance.pieces) {
    supports_.push_back({.shape = shape_of(piece), .density = compile_formula(piece.density, {kSeller, kBuyer})});
  }
  std::vector<double> masses;
  for (std::size_t index = 0; index < tiles_.size(); ++index) {
    Tile& tile = tiles_[index];
    Support& support = supports_[tile.piece];
    for (const int axis : {0, 1}) {
      support.from[axis] = std::min(support.from[axis], tile.from[axis]);
      support.to[axis] = std::max(support.to[axis], tile.to[axis]);
    }
    const auto add_layer = [&](double height, long doubtful) {
      if (height <= 0) return;
      layers_.push_back(
          {{tile.from[0], tile.from[1]}, {tile.to[0] - tile.from[0], tile.to[1] - tile.from[1]}, doubtful});
      masses.push_back(height * tile.size);
    };
    if (tile.contested) tile.least = 0;
    add_layer(tile.least, -1);
    add_layer(tile.most - tile.least, static_cast<long>(index));
  }
  if (const double attempts = std::accumulate(masses.begin(), masses.end(), 0.0); !(attempts <= kMaxAttempts)) {
    throw TooLarge(
        fmt::format("{}: a draw may take at most {} attempts on average, but would take {:.3g}: "
                    "its pieces nearly cancel, or a density is too sharp",
                    instance.name, kMaxAttempts, attempts));
  }
  table_.assign(masses);
}

Valuations Sampler::draw(Random& random) const {
  Valuations values;
  fill({&values, 1}, random);
  return values;
}

void Sampler::fill(std::span<Valuations> batch, Random& random) const {
  Random local = random;  // a copy stays in registers
  const Layer* layers = layers_.data();
  const bool several = layers_.size() > 1;
  for (auto next = batch.begin(); next != batch.end();) {
    const Layer& layer = layers[several ? table_.draw(local) : 0];
    next->seller = layer.corner.seller + layer.side.seller * local.uniform();
    next->buyer = layer.corner.buyer + layer.side.buyer * local.uniform();
    if (layer.doubtful < 0 || accepts(tiles_[layer.doubtful], *next, local.uniform())) ++next;
  }
  random = local;
}

bool Sampler::accepts(const Tile& tile, Valuations values, double u) const {
  const std::array point{values.seller, values.buyer};
  const Support& own = supports_[tile.piece];
  double density = own.density(point);
  if (tile.contested && density > 0) {  // the positive pieces share what the negative ones take away
    double total = 0;
    double positive = 0;
    for (const Support& other : supports_) {
      const auto covers = [&](int axis) { return other.from[axis] <= point[axis] && point[axis] <= other.to[axis]; };
      if (other.shape != own.shape || !covers(0) || !covers(1)) continue;
      const double value = other.density(point);
      total += value;
      positive += std::max(value, 0.0);
    }
    density *= total / positive;
  }
  return tile.least + u * (tile.most - tile.least) < density;
}

}  // namespace regret::trade
