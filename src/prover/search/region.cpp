#include "regretcheck/prover/search/region.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

namespace regret {

Sampler& Region::sampler() {
  if (!sampler_) sampler_.emplace(algebra, variables);
  return *sampler_;
}

const std::vector<Sample>& Region::samples() {
  if (!samples_) samples_ = sampler().spread();
  return *samples_;
}

const std::vector<Ball>& Region::values(const Expr& e) {
  if (const auto known = values_.find(e); known != values_.end()) return known->second;
  constexpr long kMostTerms = 300;
  Evaluator<Ball> evaluator(variables, kSampleBits, kMostTerms);
  const std::size_t handle = evaluator.add(e);
  std::vector<Ball> all;
  for (const Sample& sample : samples()) {
    evaluator.move_to(sample.values);
    all.push_back(e.contains(Kind::Integral) ? Ball::unknown(kSampleBits) : evaluator[handle]);
  }
  return values_.emplace(e, std::move(all)).first->second;
}

Sign Region::seen(const Expr& e) {
  Sign all = Sign::None;
  for (const Ball& value : values(e)) {
    if (const auto sign = value.sign()) all = all | sign_of(*sign);
  }
  return all;
}

std::vector<std::size_t> Region::violations(const Fact& fact) {
  std::vector<std::size_t> failing;
  const std::vector<Ball>& all = values(fact.e);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (const auto sign = all[i].sign(); sign && !allows(fact.sign, sign_of(*sign))) failing.push_back(i);
  }
  return failing;
}

std::vector<bool> Region::close_calls(const Expr& e) {
  std::vector<Expr> sizes;
  for (const auto& [monomial, coefficient] : algebra.normal(e))
    sizes.push_back(abs(to_expr(Term{coefficient, monomial})));
  const std::vector<Ball>&all = values(e), &scales = values(add(sizes));
  long usual = 0;
  for (std::size_t i = 0; i < all.size(); ++i)
    usual = i == 0 || samples()[i].place == std::vector(variables.size(), 0.0) ? scales[i].magnitude() : usual;
  std::vector<bool> close;
  close.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    close.push_back(all[i].sign().value_or(0) == 0 ||
                    all[i].magnitude() < std::max(scales[i].magnitude() - 24, usual - 45));
  }
  return close;
}

bool Region::is_hard_end(const Expr& e, int side) {
  const std::vector<End> bounds = ends(variables.front(), side);
  if (bounds.empty()) return true;
  const Ball value = enclose(substitute(e, {{variables.front(), bounds.front().value}}), kSampleBits);
  return value.sign().value_or(0) == 0;
}

bool Region::suits_boxes(const Expr& e) {
  const auto is_bounded = [&](const std::string& x) {
    return !is_unbounded(x) && algebra.facts().interval(Expr::symbol(x)).lo.is_finite();
  };
  if (!std::ranges::all_of(variables, is_bounded) || e.contains(Kind::Integral)) return false;
  if (std::ranges::all_of(variables, [&](const std::string& x) { return is_whole(x); })) return true;
  if (variables.size() == 1 && (is_hard_end(e, 1) || is_hard_end(e, -1))) return false;
  return std::ranges::count(close_calls(e), true) == 0;
}

std::vector<End> Region::ends(const std::string& x, int side) {
  if (!ends_.contains(x)) {
    std::vector<End> tight;
    const auto covers = [&](const End& a, const End& b) {
      const Sign gap = a.side == b.side ? algebra.facts().sign(a.side * (a.value - b.value)) : Sign::Any;
      return implies(gap, b.strict && !a.strict ? Sign::Positive : Sign::NonNegative);
    };
    for (const End& end : ends_of(x, algebra)) {
      if (std::ranges::any_of(tight, [&](const End& other) { return covers(other, end); })) continue;
      std::erase_if(tight, [&](const End& other) { return covers(end, other); });
      tight.push_back(end);
    }
    ends_[x] = std::move(tight);
  }
  std::vector<End> chosen = ends_[x];
  std::erase_if(chosen, [&](const End& end) { return end.side != side; });
  return chosen;
}

Region& Regions::of(const Goal& goal) {
  std::set<std::string> names(goal.target.e.symbols().begin(), goal.target.e.symbols().end());
  for (const Fact& fact : goal.facts.list()) names.insert(fact.e.symbols().begin(), fact.e.symbols().end());
  std::vector<std::string> variables(names.begin(), names.end());
  const std::size_t hash = hash_of(goal.facts);
  for (auto [entry, last] = regions_.equal_range(hash); entry != last; ++entry) {
    const Facts& facts = entry->second.algebra.facts();
    if (facts.list() == goal.facts.list() && facts.integers() == goal.facts.integers() &&
        entry->second.variables == variables)
      return entry->second;
  }
  return regions_
      .emplace(std::piecewise_construct, std::tuple(hash), std::forward_as_tuple(goal.facts, std::move(variables)))
      ->second;
}

std::size_t hash_of(const Facts& facts) {
  std::size_t hash = facts.integers().size();
  for (const Fact& fact : facts.list()) boost::hash_combine(hash, fact.e.hash() + static_cast<std::size_t>(fact.sign));
  return hash;
}

std::optional<Rational> simple_number_between(const Ball& a, const Ball& b) {
  const auto x = a.ends(), y = b.ends();
  if (!x || !y || a.overlaps(b)) return std::nullopt;
  const Rational lo = std::min(x->second, y->second), hi = std::max(x->first, y->first);
  const Rational margin = (hi - lo) / 8;
  if (hi - lo < 20) return simplest_between(lo + margin, hi - margin);
  Integer unit =
      pow(Integer(10), static_cast<unsigned>(bit_size(floor(hi - lo)) * 3 / 10));  // a round number reads better
  while (unit * 2 > hi - lo) unit /= 10;
  return simplest_between((lo + margin) / unit, (hi - margin) / unit) * unit;
}

}  // namespace regret
