#include "regretcheck/trade/results.hpp"

#include <nlohmann/json.hpp>

#include "regretcheck/expr/print.hpp"
#include "regretcheck/trade/smoothness.hpp"

namespace regret::trade {

Json curve_json(const std::vector<Arc>& curve, const Maximum& top, long digits) {
  Json pieces = Json::array(), argmax = Json::array();
  for (const Arc& arc : curve) {
    pieces.push_back({{"from", to_string(arc.from)},
                      {"to", to_string(arc.to)},
                      {"formula", to_string(arc.formula)},
                      {"includes_from", arc.includes_from},
                      {"includes_to", arc.includes_to}});
  }
  for (const Maximiser& at : top.at) {
    const auto from = at.from.exact(), to = at.to.exact();
    argmax.push_back({{"from", from ? to_string(*from) : at.from.decimal(digits)},
                      {"to", to ? to_string(*to) : at.to.decimal(digits)},
                      {"exact", from && to}});
  }
  return {
      {"pieces", pieces}, {"max", to_json(top.value, digits)}, {"argmax", argmax}, {"ties_proved", top.ties_proved}};
}

Json feedback_json(const Instance& instance, const Prices& prices, long digits) {
  const std::vector<Value> law = feedback_law(instance, prices);
  return {{"00", to_json(law[0], digits)},
          {"01", to_json(law[1], digits)},
          {"10", to_json(law[2], digits)},
          {"11", to_json(law[3], digits)}};
}

Json divergence_json(const Instance& from, const Instance& to, const Prices& prices, Feedback feedback, long digits) {
  const std::vector<Value> first = feedback_law(from, prices, feedback), second = feedback_law(to, prices, feedback);
  return {{"kl", to_json(kl_divergence(first, second), digits)},
          {"tv", to_json(total_variation(first, second), digits)}};
}

Json info_json(const Instance& instance, long digits) {
  return {{"mass", to_json(total_mass(instance), digits)}, {"smoothness", to_json(smoothness(instance), digits)}};
}

}  // namespace regret::trade
