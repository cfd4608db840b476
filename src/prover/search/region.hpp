// What the search remembers about one set of facts: their algebra, their sample points, and the signs seen there.
#pragma once

#include <memory>

#include "regretcheck/prover/kernel/proof.hpp"
#include "regretcheck/prover/search/sampler.hpp"

namespace regret {

class Region {
 public:
  Region(const Facts& facts, std::vector<std::string> variables) : algebra(facts), variables(std::move(variables)) {}

  Algebra algebra;
  const std::vector<std::string> variables;
  /// The facts in their standard form, once worked out.
  std::optional<std::vector<Fact>> standard_facts;

  Sampler& sampler();
  const std::vector<Sample>& samples();
  /// At each sample.
  const std::vector<Ball>& values(const Expr& e);
  /// The signs that the samples show for certain.
  Sign seen(const Expr& e);
  /// The samples at which the fact certainly fails.
  std::vector<std::size_t> violations(const Fact& fact);

  /// Whether, at each sample, the terms of `e` cancel almost or altogether.
  std::vector<bool> close_calls(const Expr& e);
  /// Whether the one variable's range ends, on this side, in infinity, a singularity of `e`, or a zero of it.
  bool is_hard_end(const Expr& e, int side);
  /// Whether enough boxes should settle the sign of `e`: the region is bounded, and `e` stays clear of 0.
  bool suits_boxes(const Expr& e);

  /// The bounds of x on one side, without those that another evidently makes needless.
  std::vector<End> ends(const std::string& x, int side);
  bool is_whole(const std::string& x) const { return algebra.facts().integers().contains(x); }
  /// Whether x has no constant upper bound.
  bool is_unbounded(const std::string& x) const { return !algebra.facts().interval(Expr::symbol(x)).hi.is_finite(); }

 private:
  std::optional<Sampler> sampler_;
  std::optional<std::vector<Sample>> samples_;
  std::unordered_map<Expr, std::vector<Ball>> values_;
  std::map<std::string, std::vector<End>> ends_;
};

/// Hands out one `Region` for equal facts and variables.
class Regions {
 public:
  Region& of(const Goal& goal);

 private:
  std::unordered_multimap<std::size_t, Region> regions_;
};

std::size_t hash_of(const Facts& facts);
/// A simple rational well inside the gap between two balls.
std::optional<Rational> simple_number_between(const Ball& a, const Ball& b);

}  // namespace regret
