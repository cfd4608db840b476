#include "regretcheck/prover/search/plan.hpp"

#include <algorithm>

#include "regretcheck/prover/kernel/rules.hpp"

namespace regret {

Plan chain(const std::vector<Step>& steps) {
  Plan plan;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) plan = {*step, {std::move(plan)}};
  return plan;
}

void Situation::split(double cost, const Fact& fact, bool guess) {
  const Fact plain{algebra.simplify(fact.e), fact.sign};
  const Sign known = algebra.sign(plain.e);
  if (plain.e.is_closed() || implies(known, plain.sign) || implies(known, ~plain.sign)) return;
  for (Proposal& other : proposals) {
    const auto* cases = std::get_if<rule::Cases>(&*other.plan.step);
    if (cases == nullptr || !other.plan.next.empty() || cases->fact != plain) continue;
    other.cost = std::min(other.cost, cost);
    return;
  }
  proposals.push_back({{rule::Cases{plain}}, cost, guess});
}

int Situation::side_of(const Expr& e) {
  const Sign seen = region.seen(e) & Sign::NonZero;
  return seen == Sign::Positive ? 1 : seen == Sign::Negative ? -1 : 0;
}

std::string fresh_name(const Goal& goal, const std::string& stem) {
  std::string name = stem;
  for (int i = 2; mentions(goal, name); ++i) name = stem + std::to_string(i);
  return name;
}

Plan change_of_variable(const std::string& x, const Expr& image, const std::string& variable, const Expr& meaning,
                        std::vector<Fact> about) {
  return {rule::Change{Expr::symbol(x), image, variable, meaning, std::move(about)}, {}, {{x, image}}};
}

}  // namespace regret
