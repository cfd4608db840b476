#include "regretcheck/trade/game/adversary.hpp"

#include <fmt/format.h>

#include <cmath>

#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/game/market.hpp"
#include "regretcheck/trade/game/remembered.hpp"
#include "regretcheck/trade/smoothness.hpp"

namespace regret::trade {
namespace {

class BlindToValuations : public Adversary {
 public:
  bool reads_valuations() const final { return false; }
};

class InTurn final : public BlindToValuations {
 public:
  explicit InTurn(std::size_t count) : count_(count) {}
  std::size_t choose(Random&) override { return std::exchange(next_, next_ + 1 < count_ ? next_ + 1 : 0); }

 private:
  std::size_t count_;
  std::size_t next_ = 0;
};

class AtRandom final : public BlindToValuations {
 public:
  explicit AtRandom(AliasTable table) : table_(std::move(table)) {}
  std::size_t choose(Random& random) override { return table_.draw(random); }

 private:
  AliasTable table_;
};

/// What each instance (the inner index) loses at each price of this grid.
constexpr Grid kWatchedGrid{64};
using LossTable = std::vector<std::vector<double>>;

/// A round changes no instance's loss by more than `largest_loss`, so while the worst one leads by more than that,
/// prices are only counted.
class Evasive final : public BlindToValuations {
 public:
  Evasive(std::shared_ptr<const LossTable> table, double largest_loss)
      : table_(std::move(table)), largest_loss_(largest_loss), losses_(table_->front().size()) {}

  std::size_t choose(Random&) override { return worst_; }
  void observe(const PostedPrices& prices, const Valuations&) override {
    const std::size_t cell = kWatchedGrid.count_below((prices.seller() + prices.buyer()) / 2);
    ++counts_[cell];
    counted_ |= std::uint64_t{1} << cell;
    lead_ -= largest_loss_;
    if (lead_ <= 0) add_up();
  }

 private:
  void add_up() {
    for (; counted_ != 0; counted_ &= counted_ - 1) {
      const int cell = std::countr_zero(counted_);
      const double count = std::exchange(counts_[cell], 0);
      for (std::size_t i = 0; i < losses_.size(); ++i) losses_[i] += count * (*table_)[cell][i];
    }
    worst_ = std::ranges::max_element(losses_) - losses_.begin();
    lead_ = HUGE_VAL;
    for (std::size_t i = 0; i < losses_.size(); ++i) {
      if (i != worst_) lead_ = std::min(lead_, losses_[worst_] - losses_[i]);
    }
  }

  std::shared_ptr<const LossTable> table_;
  double largest_loss_;
  std::vector<double> losses_;
  std::array<double, kWatchedGrid.size> counts_{};
  std::uint64_t counted_ = 0;  ///< a bit for each count that is not 0
  std::size_t worst_ = 0;
  double lead_ = 0;
};

Instance even_mixture(const std::vector<Instance>& instances) {
  if (instances.size() == 1) return instances.front();
  std::vector<std::pair<Rational, Instance>> weighted;
  weighted.reserve(instances.size());
  for (const Instance& instance : instances) weighted.emplace_back(1, instance);
  return mixture(weighted);
}

}  // namespace

Opponent iid(const std::vector<Instance>& instances) { return {.instances = {even_mixture(instances)}}; }

Opponent cycle(const std::vector<Instance>& instances, std::int64_t horizon) {
  const std::int64_t count = std::ssize(instances);
  std::vector<std::pair<Rational, Instance>> weighted;
  weighted.reserve(count);
  for (std::int64_t j = 0; j < std::min(count, horizon); ++j) {
    weighted.emplace_back((horizon - j + count - 1) / count, instances[j]);
  }
  return {instances, [count] { return std::make_unique<InTurn>(count); }, mixture(weighted)};
}

Opponent random_squares(const std::vector<Instance>& instances) {
  Opponent opponent{.average = even_mixture(instances)};
  std::vector<double> masses;
  for (const Piece& piece : opponent.average->pieces) {
    if (!piece.density.is_closed() || compare(piece.density, 0) <= 0) {
      throw InputError(
          piece.place +
          ": --adversary squares needs every piece's density to be constant and positive, but this one is not");
    }
    Instance square{piece.place, {piece}};
    const Value mass = total_mass(square);
    square.pieces.front().density = Value(piece.density / mass.expr()).expr();
    opponent.instances.push_back(square);
    masses.push_back(mass.to_double());
  }
  opponent.make = [table = AliasTable(masses)] { return std::make_unique<AtRandom>(table); };
  return opponent;
}

Opponent evasive(const std::vector<Instance>& instances) {
  auto table = std::make_shared<LossTable>(kWatchedGrid.size);
  double largest_loss = 0;
  for (const Instance& instance : instances) {
    const std::vector<double> gains = tabulate(*remembered::curve(instance), kWatchedGrid);
    const double best = *std::max_element(gains.begin(), gains.end());
    largest_loss = std::max(largest_loss, best - std::ranges::min(gains));
    for (std::size_t i = 0; i < gains.size(); ++i) (*table)[i].push_back(best - gains[i]);
  }
  return {instances, [=] { return std::make_unique<Evasive>(table, largest_loss); }};
}

std::vector<Instance> sliding_boxes(const Rational& sigma) {
  const double side = std::sqrt(sigma.convert_to<double>());
  const Rational width = std::clamp(simplest_between(Rational(0.99 * side), Rational(1.01 * side)), sigma, Rational(1));
  const Rational height = sigma / width;
  std::vector<Instance> boxes;
  for (int step = 0; step <= 8;
       ++step) {  // each touches the diagonal with its corner, unless the square's edge stops it
    const Rational corner = Rational(1, 4) + Rational(step, 16);
    const Rational left = std::clamp<Rational>(corner - width, 0, 1 - width);
    const Rational bottom = std::min<Rational>(corner, 1 - height);
    const std::string name = fmt::format("box {}", step + 1);
    boxes.push_back(
        {name, {{{left, Rational(left + width)}, {bottom, Rational(bottom + height)}, Rational(1 / sigma), name}}});
  }
  return boxes;
}

}  // namespace regret::trade
