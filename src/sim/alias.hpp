// Walker's alias method: a draw from a fixed finite law costs one random word and no branch.
#pragma once

#include <vector>

#include "regretcheck/sim/random.hpp"

namespace regret {

class AliasTable {
 public:
  AliasTable() = default;
  explicit AliasTable(std::span<const double> weights) { assign(weights); }

  /// No weight is negative, and their sum is positive and finite. One of 0 is never drawn.
  void assign(std::span<const double> weights);

  std::size_t select(std::uint64_t bits) const {
    const auto product = static_cast<unsigned __int128>(bits) * columns_.size();
    const std::size_t index = product >> 64;
    const Column& column = columns_[index];
    return index + (column.step & -static_cast<std::size_t>(static_cast<std::uint64_t>(product) >= column.own));
  }
  std::size_t draw(Random& random) const { return select(random.bits()); }

 private:
  struct Column {
    std::uint64_t own = 0;  ///< how much of the column its own index keeps, out of 2^64
    std::size_t step = 0;   ///< from its index to the one that has the rest
  };

  std::vector<Column> columns_;
};

}  // namespace regret
