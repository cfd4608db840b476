#include "regretcheck/sweep/simulate.hpp"

#include <fmt/ranges.h>

#include "regretcheck/papers/papers.hpp"
#include "regretcheck/sim/quantities.hpp"

namespace regret {

const std::vector<Problem>& all_problems() { return all_papers().problems; }

const Problem& problem_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Problem& problem : all_problems()) names.push_back(problem.name);
  return all_problems()[index_among("the problem", name, names)];
}

void check_options(const Simulation& request) {
  const Problem& problem = problem_named(request.problem);
  check_limits(request);
  for (const auto& [name, values] : request.options) {
    const ProblemOption* option = problem.option(name);
    if (option == nullptr) throw InputError(fmt::format("--{}: {} has no such option", name, problem.name));
    if (values.empty() || (values.size() > 1 && option->takes != ProblemOption::Takes::Many)) {
      throw InputError(fmt::format("--{}: must have one value, but has {}", name, values.size()));
    }
  }
}

Prepared prepare(const Simulation& request) {
  check_options(request);
  const Problem& problem = problem_named(request.problem);
  if (request.learner.empty())
    throw InputError(fmt::format("--learner is required: one of {}", fmt::join(problem.learners, ", ")));
  index_among("--learner", request.learner, problem.learners);
  return problem.prepare(request);
}

}  // namespace regret
