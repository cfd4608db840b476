#include "regretcheck/sim/alias.hpp"

#include <numeric>

namespace regret {

void AliasTable::assign(std::span<const double> weights) {
  const std::size_t size = weights.size();
  const double scale = size / std::reduce(weights.begin(), weights.end());
  columns_.assign(size, {});
  // The queue holds the short columns first and the tall ones after. A tall one, once cut short, is next in line.
  std::vector<double> heights(size);
  std::vector<std::size_t> queue(size);
  std::size_t short_end = 0;
  std::size_t tall = size;
  for (std::size_t index = 0; index < size; ++index) {
    heights[index] = weights[index] * scale;
    queue[heights[index] < 1 ? short_end++ : --tall] = index;
  }
  for (std::size_t next = 0; next < tall && tall < size; ++tall) {
    const std::size_t donor = queue[tall];
    double left = heights[donor];
    while (left >= 1 && next < tall) {
      const std::size_t filled = queue[next++];
      columns_[filled] = {static_cast<std::uint64_t>(static_cast<std::int64_t>(heights[filled] * 0x1p63)) << 1,
                          donor - filled};
      left -= 1 - heights[filled];
    }
    if (left >= 1) break;  // only rounding errors remain
    heights[donor] = left;
  }
}

}  // namespace regret
