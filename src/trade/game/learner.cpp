#include "regretcheck/trade/game/learner.hpp"

namespace regret::trade {

ActionLaw law_on_grid(const std::vector<double>& probabilities, double share) {
  ActionLaw law;
  for (std::size_t index = 0; index < probabilities.size(); ++index) {
    const PostedPrices prices(Grid{probabilities.size()}, index);
    law.push_back({share * probabilities[index], prices, prices});
  }
  return law;
}

std::vector<double> grid_probabilities(const ActionLaw& law, Grid grid) {
  std::vector<double> probabilities(grid.size);
  double total = 0;
  for (const LawPart& part : law) {
    if (!part.is_atom() || part.from.grid().size != grid.size) continue;
    probabilities[part.from.index()] += part.probability;
    total += part.probability;
  }
  for (double& probability : probabilities) probability /= total > 0 ? total : 1;
  return probabilities;
}

}  // namespace regret::trade
