#include "regretcheck/trade/learners/table.hpp"

namespace regret::trade {

LearnerKind price_hedge_kind();
LearnerKind blind_exp3_kind();
LearnerKind moss_kind();
LearnerKind scouting_kind();
LearnerKind follow_the_leader_kind();
LearnerKind fixed_kind();
LearnerKind random_kind();

const std::vector<LearnerKind>& learner_kinds() {
  static const std::vector<LearnerKind> kinds = {price_hedge_kind(), blind_exp3_kind(),        moss_kind(),
                                                 scouting_kind(),    follow_the_leader_kind(), fixed_kind(),
                                                 random_kind()};
  return kinds;
}

std::vector<std::string> learner_names() {
  std::vector<std::string> names;
  for (const LearnerKind& kind : learner_kinds()) names.push_back(kind.name);
  return names;
}

const LearnerKind& learner_kind(const std::string& name) {
  return learner_kinds()[index_among("--learner", name, learner_names())];
}

Tuned tune_learner(const std::string& name, std::int64_t horizon, const Assignments& parameters) {
  const LearnerKind& kind = learner_kind(name);
  return kind.tune(Quantities({.horizon = horizon, .parameters = parameters}, {}, kind.parameters));
}

}  // namespace regret::trade
