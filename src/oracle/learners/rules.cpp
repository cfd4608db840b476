#include "regretcheck/oracle/learners/rules.hpp"

#include <fmt/format.h>

namespace regret::oracle {

const Rules& rules_of(Learner learner) {
  static const std::vector<Rules> all{price_hedge_rules(), blind_exp3_rules(), exp2_rules()};
  return all[static_cast<std::size_t>(learner)];
}

void suspect_rate(std::vector<Suspect>& suspects, const std::string& says, void (*scale)(Start&, double)) {
  for (const double factor : {0.25, 0.5, 0.75, 0.8, 0.9, 0.95, 0.98, 1.02, 1.05, 1.1, 1.2, 1.25, 1.5, 2.0, 4.0}) {
    suspects.push_back({fmt::format(fmt::runtime(says), factor), [=](Start& start) { scale(start, factor); }});
  }
}

void suspect_learning_rate(std::vector<Suspect>& suspects) {
  suspect_rate(suspects, "its learning rate eta is {} times the one given",
               [](Start& start, double factor) { start.eta *= factor; });
  suspects.push_back({"its weights never change", [](Start& start) { start.eta *= 1e-12; }});
  suspects.push_back({.says = "each update comes one round late", .late = true});
}

std::int64_t long_length(std::int64_t shortest, int pass) { return shortest << (2 * (pass % 4)); }

std::vector<Chance> chances(const Law& law) {
  std::vector<Chance> all(law.size());
  for (std::size_t i = 0; i < law.size(); ++i) all[i] = law.chance_of(i);
  return all;
}

std::vector<Chance> rescaled(std::vector<Chance> chances, double scale, double offset) {
  for (Chance& c : chances) c = {scale * c.exact + offset, scale * c.least + offset, scale * c.most + offset};
  return chances;
}

}  // namespace regret::oracle
