#include "regretcheck/prover/failures.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/prover/decide.hpp"
#include "regretcheck/prover/search/refute.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

using Edge = std::optional<Integer>;

Integer whole_value(const Expr& e) {
  const std::optional<Rational> value = Value(e).rational();
  if (!value) throw Undecided(fmt::format("a counterexample has more than {} bits", kMaxExactBits));
  return numerator(*value);
}

std::pair<Edge, Edge> integer_range(const Binder& binder) {
  std::pair<Edge, Edge> range;
  if (binder.lower) range.first = whole_value(binder.lower_open ? floor(*binder.lower) + 1 : ceil(*binder.lower));
  if (binder.upper) range.second = whole_value(binder.upper_open ? ceil(*binder.upper) - 1 : floor(*binder.upper));
  return range;
}

// Some failure from `lo` to `hi`, or nothing if the claim is proved there.
Edge any_failure(Claim claim, const Edge& lo, const Edge& hi) {
  if (lo && hi && *lo > *hi) return std::nullopt;
  Binder& binder = claim.binders[0];
  binder = {binder.name, true, lo, hi, !lo, !hi};
  const Decision decision = decide(claim);
  if (decision.verdict == Verdict::Undecided) throw Undecided(decision.reason);
  if (decision.verdict == Verdict::Proved) return std::nullopt;
  const bool huge = decision.witness.at(binder.name).size() > 1;
  const auto test = [&](const Bindings& point) { return is_witness(point, claim); };
  return whole_value((huge ? simplest_point(decision.witness, claim, test) : decision.witness).at(binder.name));
}

// Halfway, on a logarithmic scale while the ends are far apart; lo <= result < hi.
Integer halfway(const Integer& lo, const Integer& hi) {
  const Integer gap = hi - lo;
  return lo + (gap > 16 * (abs(lo) + 1) ? sqrt(gap * (abs(lo) + 1)) : gap / 2);
}

// Lowers `failure` to the least from `lo` on. It is a failure at every moment, also if this throws.
void descend(const Claim& claim, Integer lo, Integer& failure) {
  while (lo < failure) {
    // Single points are cheap, and find the start of this run.
    for (Integer left = lo; left < failure;) {
      const Integer middle = halfway(left, failure);
      if (is_witness({{claim.binders[0].name, middle}}, claim)) {
        failure = middle;
      } else {
        left = middle + 1;
      }
    }
    const Edge earlier = any_failure(claim, lo, failure - 1);
    if (!earlier) return;
    failure = *earlier;
    if (lo == failure) return;
    const Integer middle = halfway(lo, failure);
    if (const Edge lower = any_failure(claim, lo, middle)) {
      failure = *lower;
    } else {
      lo = middle + 1;
    }
  }
}

// A number below which the claim is proved.
Integer floor_of_failures(const Claim& claim, Integer failure) {
  constexpr int kAttempts = 6;
  for (int i = 0; i < kAttempts; ++i) {
    Integer cut = -(failure * failure + 2);
    const Edge lower = any_failure(claim, std::nullopt, cut - 1);
    if (!lower) return cut;
    failure = *lower;
  }
  throw Undecided("the counterexamples seem to have no lower bound");
}

// Holds exactly where the claim fails.
Claim opposite(const Claim& claim) {
  return {claim.binders, {}, Cond::all({claim.hypothesis, Cond::negation(claim.conclusion)})};
}

Edge first_failure(const Claim& claim, const Edge& lo, const Edge& hi) {
  Edge failure = any_failure(claim, lo, hi);
  if (failure) descend(claim, lo ? *lo : floor_of_failures(claim, *failure), *failure);
  return failure;
}

}  // namespace

std::vector<FailingRun> failures(const Claim& claim, double timeout_seconds) {
  if (claim.binders.size() != 1 || !claim.binders[0].integer)
    throw InputError("failures can be listed only for a claim over one integer variable");
  const Deadline deadline(timeout_seconds);
  std::vector<FailingRun> runs;
  const auto unfinished = [&](const char* cause) {
    const std::string last =
        runs.empty() || !runs.back().to ? "" : fmt::format(", the last ending at {}", runs.back().to->str());
    return Undecided(fmt::format("after {} runs of failures{}: {}", runs.size(), last, cause));
  };
  try {
    auto [lo, hi] = integer_range(claim.binders[0]);
    // With no lower end, a run may come in from minus infinity.
    for (Integer cut = hi ? std::min(*hi, Integer(-2)) : Integer(-2); !lo; cut = -cut * cut) {
      const bool holds_below = !any_failure(claim, std::nullopt, cut);
      if (!holds_below && any_failure(opposite(claim), std::nullopt, cut)) continue;
      if (!holds_below) runs.push_back({std::nullopt, cut});
      lo = cut + 1;
    }
    while (const Edge start = first_failure(claim, lo, hi)) {
      const Edge after = first_failure(opposite(claim), *start + 1, hi);
      if (runs.empty() || *runs.back().to + 1 < *start) runs.push_back({start});
      runs.back().to = after ? Edge(*after - 1) : hi;
      if (!after) break;
      lo = *after + 1;
    }
  } catch (const TimedOut& error) {
    throw unfinished(error.what());
  } catch (const Undecided& error) {
    throw unfinished(error.what());
  }
  return runs;
}

Json to_json(const std::vector<FailingRun>& runs, const Claim& claim) {
  Decision decision{runs.empty() ? Verdict::Proved : Verdict::Refuted};
  if (!runs.empty()) decision.witness[claim.binders[0].name] = runs[0].from.value_or(runs[0].to.value_or(0));
  Json listed = Json::array();
  Edge count = 0;
  for (const auto& [from, to] : runs) {
    listed.push_back({{"from", from ? from->str() : "-inf"}, {"to", to ? to->str() : "inf"}});
    count = count && from && to ? Edge(*count + *to - *from + 1) : std::nullopt;
  }
  Json document = to_json(decision);
  document["count"] = count ? count->str() : "inf";
  document["runs"] = std::move(listed);
  return document;
}

std::string lower_to_least(const Claim& claim, Bindings& witness) {
  Expr& value = witness.begin()->second;
  Edge failure;
  std::string doubt;
  try {
    failure = whole_value(value);
    const Edge lo = integer_range(claim.binders[0]).first;
    descend(claim, lo ? *lo : floor_of_failures(claim, *failure), *failure);
  } catch (const TimedOut& error) {
    doubt = error.what();
  } catch (const Undecided& error) {
    doubt = error.what();
  }
  if (failure && (doubt.empty() || value.is(Kind::Number))) value = *failure;
  return doubt.empty() ? "" : "this witness may not be the least: " + doubt;
}

}  // namespace regret
