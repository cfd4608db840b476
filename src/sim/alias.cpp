#include "regretcheck/sim/alias.hpp"

#include <numeric>

namespace regret {

void AliasTable::assign(std::span<const double> weights) {
  const std::size_t size = weights.size();
  const double scale = size / std::reduce(weights.begin(), weights.end());
  columns_.resize(size);
  // The queue holds the short columns first and the tall ones after. A tall one, once cut short, is next in line.
  std::size_t short_end = 0;
  std::size_t tall = size;
  for (std::size_t index = 0; index < size; ++index) {
    columns_[index].own = weights[index] * scale;
    columns_[index].alias = index;
    columns_[columns_[index].own < 1 ? short_end++ : --tall].queued = index;
  }
  for (std::size_t next = 0; next < tall && tall < size; ++next) {
    Column& filled = columns_[columns_[next].queued];
    filled.alias = columns_[tall].queued;
    double& donor = columns_[filled.alias].own;
    donor -= 1 - filled.own;
    tall += donor < 1 ? 1 : 0;
  }
}

}  // namespace regret
