#include "regretcheck/prover/decide.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>

#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/explain.hpp"
#include "regretcheck/prover/kernel/obligations.hpp"
#include "regretcheck/prover/kernel/witness.hpp"
#include "regretcheck/prover/search/refute.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret {
namespace {

// These pass through the search, which takes an `InputError` for a tactic's failure.
struct FoundWitness : std::exception {
  explicit FoundWitness(Bindings point) : point(std::move(point)) {}
  Bindings point;
};

struct FoundGap : FoundWitness {
  using FoundWitness::FoundWitness;
};

bool is_gap(const Bindings& point, const Claim& claim) {
  try {
    is_witness(point, claim);
    return false;
  } catch (const Undefined&) {
    return true;
  }
}

// Where an expression that must not vanish has both signs, its zero is the place to look.
void try_zeros(const Goal& goal, Region& region, const Search::Suspect& suspect) {
  if (goal.target.sign != Sign::NonZero || region.samples().empty()) return;
  for (const std::string& x : goal.target.e.symbols()) {
    for (const Expr& root : roots(goal.target.e, x, region.algebra)) {
      for (std::size_t i = 0; i < region.samples().size(); i += 1 + region.samples().size() / 8) {
        Bindings point = region.sampler().exact(region.samples()[i]);
        point[x] = substitute(root, point);
        suspect(point);
      }
    }
  }
}

std::string describe(Search::Standing standing, bool definedness) {
  std::string text = definedness ? "the claim may be undefined: " : "";
  // Multiplied out and then cut short, a long goal tells a reader nothing.
  const std::string target = to_string(standing.stuck->target);
  text += "stuck on " + (brief(target) == target
                             ? target
                             : fmt::format("a comparison in {}", fmt::join(standing.stuck->target.e.symbols(), ", ")));
  // The boxes stop at once on a sum without end, so where they stopped says nothing.
  if (standing.stuck->target.e.contains(Kind::Sum)) standing.near.clear();
  if (!standing.stuck->facts.list().empty()) text += " where " + brief(to_string(standing.stuck->facts));
  std::vector<std::string> near, proved;
  for (const auto& [name, place] : standing.near) {
    near.push_back(fmt::format("{} = {:.6g}", name, place.lo.is_finite() ? place.lo.ball(64).to_double() : -HUGE_VAL));
  }
  for (const Facts& facts : standing.proved) proved.push_back(brief(to_string(facts)));
  if (standing.near.size() == 1 && standing.stuck->facts.list().size() <= 2) {
    const auto& [name, place] = *standing.near.begin();
    if (standing.stuck->facts.interval(Expr::symbol(name)).lo < place.lo)
      proved.push_back(fmt::format("{} is below that point", name));
  }
  if (!near.empty()) text += fmt::format(", near {}", fmt::join(near, ", "));
  return text + (proved.empty() ? "; no part of this case is proved"
                                : fmt::format("; proved where {}", fmt::join(proved, ", and where ")));
}

class Attempt {
 public:
  explicit Attempt(const Claim& claim) : claim_(claim) {}

  Decision run(long steps, const std::vector<Claim>& lemmas) {
    try {
      suspect_({});
      all_ = obligations(claim_);
      found_.resize(all_.size());
      memory_.hints = hints_for(claim_, lemmas);
      // A claim that is undefined somewhere is an error even if it is also false, so that is looked into first.
      start(true);
      work(std::min(steps, kHeadStart));
      start(false);
      work(steps);
      if (open_.empty()) return proved();
    } catch (const TimedOut&) {
      return undecided("out of time; ");
    } catch (const FoundGap& gap) {
      refutes(simplest_point(gap.point, claim_, [&](const Bindings& point) { return is_gap(point, claim_); }), claim_);
    } catch (const FoundWitness& witness) {
      return {Verdict::Refuted, witness.point};
    }
    return undecided("");
  }

 private:
  static constexpr long kHeadStart = 200;

  struct Open {
    Open(std::size_t index, const Goal& goal, Search::Memory& memory, const Search::Suspect& suspect)
        : index(index),
          search(goal, memory, suspect),
          steps_before_hunt(goal.target.e.contains(Kind::Sum) ? 100 : 12) {}

    std::size_t index;
    Search search;
    long steps_before_hunt;  ///< more with a sum, which makes each point of a hunt dear
    long steps = 0;
  };

  void start(bool definedness) {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < all_.size(); ++i) {
      if (all_[i].definedness == definedness) chosen.push_back(i);
    }
    for (const std::size_t i : chosen) {
      Region& region = memory_.regions.of(all_[i].goal);
      try_samples(all_[i].goal, region, suspect_);
      try_zeros(all_[i].goal, region, suspect_);
    }
    for (const std::size_t i : chosen) open_.emplace_back(i, all_[i].goal, memory_, suspect_);
  }

  // Takes the open goals in turn, so that a hard one does not hide a false one.
  void work(long rounds) {
    for (bool busy = true; busy && rounds-- > 0;) {
      busy = false;
      for (auto open = open_.begin(); open != open_.end();) {
        const bool advanced = open->search.advance();
        busy = busy || advanced;
        found_[open->index] = open->search.derivation();
        if (found_[open->index]) {
          closed_.splice(closed_.end(), open_, open++);
          continue;
        }
        open->steps = advanced ? open->steps + 1 : std::max(open->steps + 1, open->steps_before_hunt);
        if (open->steps == open->steps_before_hunt || (rounds == 0 && open->steps < open->steps_before_hunt) ||
            (advanced && open->steps % 400 == 0)) {
          hunt(all_[open->index].goal, memory_.regions.of(all_[open->index].goal), suspect_);
        }
        ++open;
      }
    }
  }

  Decision proved() {
    auto proof = std::make_shared<Proof>(claim_);
    for (std::optional<Derivation>& derivation : found_) proof->derivations.push_back(std::move(*derivation));
    if (!check(*proof)) return {.reason = "the search found a proof that the kernel did not accept"};
    return {.verdict = Verdict::Proved, .proof = std::move(proof)};
  }

  Decision undecided(const std::string& cause) const {
    if (open_.empty()) return {.reason = cause + "no part of the claim is known to be proved"};
    const Open& first = open_.front();
    const std::string cases =
        all_.size() > 1
            ? fmt::format("; {} of the claim's {} cases are proved",
                          std::ranges::count_if(found_, [](const auto& d) { return d.has_value(); }), all_.size())
            : "";
    return {.reason = cause + describe(first.search.standing(), all_[first.index].definedness) + cases};
  }

  const Claim& claim_;
  Search::Suspect suspect_ = [this](const Bindings& offered) {
    if (offered.empty() && !claim_.binders.empty()) return;
    Bindings point;
    for (const Binder& binder : claim_.binders)
      point[binder.name] = offered.contains(binder.name) ? offered.at(binder.name) : Expr();
    try {
      if (!is_witness(point, claim_)) return;
    } catch (const Undefined&) {
      throw FoundGap(point);
    }
    throw FoundWitness(point);
  };
  Search::Memory memory_;
  std::vector<Obligation> all_;
  std::vector<std::optional<Derivation>> found_;
  std::list<Open> open_, closed_;
};

}  // namespace

Decision decide(const Claim& claim, long steps, const std::vector<Claim>& lemmas) {
  return Attempt(claim).run(steps, lemmas);
}

bool is_witness(const Bindings& point, const Claim& claim) {
  try {
    return refutes(point, claim);
  } catch (const Undecided&) {
    return false;
  } catch (const TooLarge&) {
    if (point.empty()) throw;
    return false;
  }
}

}  // namespace regret
