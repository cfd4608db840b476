#include "regretcheck/trade/apple/family.hpp"

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/trade/game/remembered.hpp"

namespace regret::trade {

Instance HardFamily::instance(long k) const {
  if (k == 0) return remembered::instances({"base"}).front();
  return remembered::instances({"perturbed"}, {{"v", to_string(centre(k))}, {"eps", to_string(eps)}}).front();
}

std::vector<Declared> family_settings(const Simulation& request) {
  const bool from_eps = request.settings.contains("eps");
  return {{"spikes", from_eps ? "max(2, floor(1/(12*eps)))" : "max(2, ceil(T^(1/4)))"},
          {"eps", "1/(12*spikes)"},
          {"k", "ceil(spikes/2)"}};
}

FamilyMember read_family(const Quantities& values) {
  constexpr long kMaxSpikes = 1'000'000;
  if (values.given("eps")) values.real("eps", 1.0 / (12 * kMaxSpikes), 1.0 / 24);
  const long spikes = values.integer("spikes", 2, kMaxSpikes);
  values.real("eps", 0, 1.0 / (12 * spikes));
  return {{spikes, Value(values.expr("eps")).expr()}, values.integer("k", 0, spikes)};
}

Json to_json(const FamilyMember& member) {
  return {{"spikes", member.family.spikes}, {"eps", Value(member.family.eps).to_double()}, {"k", member.k}};
}

}  // namespace regret::trade
