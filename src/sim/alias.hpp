// Walker's alias method: a draw from a fixed finite law costs one random word and no branch.
#pragma once

#include <vector>

#include "regretcheck/sim/random.hpp"

namespace regret {

class AliasTable {
 public:
  AliasTable() = default;
  explicit AliasTable(std::span<const double> weights) { assign(weights); }

  /// Fewer than 2^32 weights, none negative, with a positive and finite sum. One of 0 is never drawn.
  void assign(std::span<const double> weights);

  std::size_t select(std::uint64_t bits) const {
    const auto product = static_cast<unsigned __int128>(bits) * columns_.size();
    const std::size_t index = product >> 64;
    const Column& column = columns_[index];
    const std::size_t keep = -static_cast<std::size_t>(unit_interval(product) < column.own);
    return (index & keep) | (column.alias & ~keep);
  }
  std::size_t draw(Random& random) const { return select(random.bits()); }

 private:
  struct Column {
    double own = 1;  ///< the share of the column that its own index keeps
    std::uint32_t alias = 0;
    std::uint32_t queued = 0;  ///< working space for `assign`
  };

  std::vector<Column> columns_;
};

}  // namespace regret
