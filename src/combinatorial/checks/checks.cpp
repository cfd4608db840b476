#include "regretcheck/combinatorial/checks.hpp"

#include "regretcheck/combinatorial/checks/cases.hpp"
#include "regretcheck/expr/print.hpp"

namespace regret::combinatorial {

CheckOutcome refuted_at(const Bindings& values, std::string detail) {
  CheckOutcome outcome{.detail = std::move(detail)};
  for (const auto& [name, value] : values) outcome.witness[name] = to_string(value);
  return outcome;
}

const std::vector<Check>& checks() {
  constexpr auto kFinite = Check::Evidence::Finite, kSampled = Check::Evidence::Sampled;
  static const std::vector<Check> all{{"action-set",
                                       "the size and rank of an action set, from its definition",
                                       kFinite,
                                       false,
                                       {"problem", "least_column_sum", "count", "rank"},
                                       check_action_set},
                                      {"figure-one",
                                       "Figure 1's graph, and its bijection with multitask",
                                       kFinite,
                                       false,
                                       {"edges", "vertices"},
                                       check_figure_one},
                                      {"blind-plays",
                                       "how often any learner plays an arm that it cannot tell from the rest",
                                       kFinite,
                                       false,
                                       {"problem", "at_least", "at_most"},
                                       check_blind_plays},
                                      {"chain-rule",
                                       "the divergence of a whole game, for every deterministic learner",
                                       kFinite,
                                       false,
                                       {"problem", "divergence"},
                                       check_chain_rule},
                                      {"observed-variance",
                                       "the variance of the summed loss",
                                       kSampled,
                                       false,
                                       {"noise", "variance"},
                                       check_observed_variance},
                                      {"combinatorial-regret",
                                       "learners' regret against the paper's unclipped environment",
                                       kSampled,
                                       false,
                                       {"problem", "learner", "k", "n", "T", "at_least", "at_most"},
                                       check_regret},
                                      {"growth-in-k",
                                       "the exponent of k in Thompson sampling's regret at its worst eps",
                                       kSampled,
                                       true,
                                       {"noise", "exponent", "tolerance"},
                                       check_growth}};
  return all;
}

}  // namespace regret::combinatorial
