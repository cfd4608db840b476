#include "regretcheck/trade/problems.hpp"

#include <fmt/ranges.h>

#include "regretcheck/expr/print.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/apple/tasting.hpp"
#include "regretcheck/trade/game/game.hpp"
#include "regretcheck/trade/game/remembered.hpp"

namespace regret::trade {
namespace {

constexpr std::size_t kMaxInstances = 1000;

std::vector<std::string> against(const Simulation& request) {
  return request.has("against") ? request.options.at("against") : std::vector<std::string>();
}

std::string adversary_of(const Simulation& request) {
  if (!request.has("adversary") && against(request).size() > 1) return "cycle";
  return request.choice("adversary", {"iid", "cycle", "squares", "adaptive", "hard"});
}

/// The adversary's own settings, and then whatever else was set, which is for the instances to accept.
std::vector<Declared> settings_of(const Simulation& request, const std::string& adversary) {
  if (adversary == "hard") return family_settings(request);
  std::vector<Declared> settings;
  if (adversary == "adaptive" && against(request).size() < 2) settings.push_back({"sigma", "1/16"});
  for (const auto& entry : request.settings) {
    if (settings.empty() || entry.first != settings.front().name) settings.push_back({entry.first, ""});
  }
  return settings;
}

std::vector<Instance> instances_against(const Simulation& request, const Guests& guests, const Settings& settings) {
  std::vector<std::string> names;
  for (std::size_t place = 0; const std::string& name : against(request)) {
    if (!guests.instances.contains(place++)) names.push_back(name);
  }
  if (names.empty() && !settings.empty()) {
    throw InputError(
        fmt::format("--set {}: the adversary has no such setting, and --against names no file to set it in",
                    settings.front().first));
  }
  std::vector<Instance> instances = remembered::instances(names, settings);
  for (const auto& [place, instance] : guests.instances) {
    instances.insert(instances.begin() + std::min(place, instances.size()), instance);
  }
  return instances;
}

/// Adds the values of the settings to `parameters`.
Opponent opponent_of(const Simulation& request, const Guests& guests, const std::string& adversary,
                     const Quantities& values, Json& parameters) {
  if (adversary == "hard") {
    if (request.has("against"))
      throw InputError("--against: --adversary hard brings its own instance, but '" + request.text("against") +
                       "' is given");
    const FamilyMember member = read_family(values);
    parameters.update(to_json(member));
    return iid({member.family.instance(member.k)});
  }
  if (!request.has("against") && adversary != "adaptive") {
    throw InputError(fmt::format("--against is required: a file, or one of {}", fmt::join(builtin_instances(), ", ")));
  }
  integer_within("the number of instances after --against", std::ssize(against(request)), 0, kMaxInstances);
  const bool boxes = adversary == "adaptive" && (against(request).size() < 2 || values.given("sigma"));
  Settings settings;
  for (const auto& entry : request.settings) {
    const std::string& name = entry.first;
    parameters[name] = values.evaluate(name);
    if (!boxes || name != "sigma") settings.emplace_back(name, Source(to_string(values.expr(name)), "--set " + name));
  }
  std::vector<Instance> instances = instances_against(request, guests, settings);
  if (boxes) {
    const double sigma = values.real("sigma", 1e-6, 1);
    parameters["sigma"] = sigma;
    const std::vector<Instance> more = sliding_boxes(Value(values.expr("sigma")).rational().value_or(Rational(sigma)));
    instances.insert(instances.end(), more.begin(), more.end());
  }
  if (guests.adversary) return {instances, guests.adversary};
  if (adversary == "cycle") return cycle(instances, request.horizon);
  if (adversary == "squares") return random_squares(instances);
  return adversary == "adaptive" ? evasive(instances) : iid(instances);
}

/// Gives the bound if the theorem applies, and otherwise says which of its conditions fails.
void add_bound(const Guarantee& guarantee, const Quantities& values, const Opponent& opponent,
               SimulationResult& result) {
  const auto refuse = [&](const std::string& requirement) {
    result.notes.push_back(fmt::format("No bound: {} needs {}.", guarantee.source, requirement));
  };
  try {
    if (!values.holds(guarantee.condition))
      return refuse(guarantee.condition + ", and these parameters are outside that");
    if (guarantee.needs_iid && opponent.make) return refuse("an i.i.d. adversary");
    double sigma = 1;
    for (const Instance& instance : opponent.instances) sigma = std::min(sigma, remembered::smoothness(instance));
    result.parameters["smoothness"] = sigma;
    if (sigma == 0) return refuse("a smooth adversary, and this one has sigma = 0");
    result.bound = values.evaluate(guarantee.cost) + values.evaluate("T/K") / sigma;
    result.bound_source = guarantee.source;
  } catch (const Undecided& doubt) {
    refuse(fmt::format("conditions that could not be decided ({})", doubt.what()));
  }
}

Prepared prepare_trade(const Simulation& request, const LearnerKind& kind, const Guests& guests) {
  const std::string adversary = guests.adversary ? "custom" : adversary_of(request);
  const Quantities values(request, settings_of(request, adversary), kind.parameters);
  Tuned tuned = kind.tune(values);
  tuned.parameters["adversary"] = adversary;
  const Opponent opponent = opponent_of(request, guests, adversary, values, tuned.parameters);
  return [=, guarantee = kind.guarantee, play = prepare_game(request, tuned, opponent)](const Progress& progress) {
    SimulationResult result = play(progress);
    if (guarantee) add_bound(*guarantee, values, opponent, result);
    return result;
  };
}

}  // namespace

Prepared prepare_with(const Simulation& request, const Guests& guests) {
  const LearnerKind& kind = guests.learner ? *guests.learner : learner_kind(request.learner);
  return request.problem == "apple" ? prepare_apple(request, kind) : prepare_trade(request, kind, guests);
}

const std::vector<Problem>& problems() {
  const auto built_in = [](const Simulation& request) { return prepare_with(request, {}); };
  static const std::vector<Problem> table = {
      {"trade",
       "Repeated bilateral trade",
       "--against base --learner blind-exp3 --horizon 1e9",
       {{"against", "INSTANCE", "Files or built-in instances", ProblemOption::Takes::Many},
        {"adversary", "NAME", "iid (the default for one instance), cycle (for several), squares, adaptive or hard"}},
       learner_names(),
       built_in},
      {"apple",
       "Multi-apple tasting, played by a learner for trade through Theorem 3's reduction",
       "--learner blind-exp3 --horizon 1e5 --set k=3",
       {},
       apple_learners(),
       built_in}};
  return table;
}

}  // namespace regret::trade
