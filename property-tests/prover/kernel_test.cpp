// The kernel must refuse each way of misusing a rule.
#include <gmock/gmock.h>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/prover/kernel/obligations.hpp"
#include "regretcheck/prover/kernel/rules.hpp"
#include "regretcheck/prover/prove.hpp"

namespace regret {
namespace {

const Expr kX = Expr::symbol("x");

std::optional<std::vector<Goal>> after(const std::string& claim, const Step& step) {
  const Goal goal = obligations(parse_claim(claim)).back().goal;
  Algebra algebra(goal.facts);
  return premises(goal, step, algebra);
}

bool asks(const std::optional<std::vector<Goal>>& goals, const Fact& target) {
  return goals && std::ranges::count(*goals, target, &Goal::target) > 0;
}

TEST(Kernel, AProofOfOneClaimDoesNotProveAnother) {
  Proof proof = *prove(parse_claim("forall x in (-inf, 1]: exp(x) <= 1 + x + x^2"), 600).proof;
  ASSERT_TRUE(check(proof));
  proof.claim = parse_claim("forall x in (-inf, 2]: exp(x) <= 1 + x + x^2");
  EXPECT_FALSE(check(proof));
}

TEST(Kernel, AProofWithAPremiseRemovedFails) {
  Proof proof = *prove(parse_claim("forall p in [0, 1], q in (0, 1): kl(p, q) >= 2*(p - q)^2"), 600).proof;
  Derivation* branching = &proof.derivations.back();
  while (branching->premises.size() == 1) branching = branching->premises.data();
  branching->premises.pop_back();
  EXPECT_FALSE(check(proof));
}

TEST(Kernel, AnEqualityAtOneEndIsNotOneThroughout) {
  for (const char* claim : {"forall x in [0, 1]: -x == 0", "forall x in [0, 1]: x == 0"})
    EXPECT_FALSE(after(claim, rule::Enclose{100})) << claim;
}

TEST(Kernel, RefusesStepsThatDoNotApply) {
  const std::string claim = "forall x in [0, 2]: x - 1 >= 0";
  const std::vector<Step> steps{
      rule::Evident{},
      rule::Enclose{1000},
      rule::Combine{kX, {}},
      rule::Combine{kX - 1, {{kX, Sign::NonNegative}}},
      rule::Restate{{{kX - 1, Sign::NonNegative}}},
      rule::Restate{{{kX, Sign::Positive}}},
      rule::Change{kX, 1, "", 0, {}},
      rule::Change{kX, kX, "x", kX, {}},
      rule::Round{kX},
      rule::Through{rule::Through::Map::Power, -1, kX, 1},
      rule::Through{rule::Through::Map::Exp, 1, kX, 0},
      rule::Monotone{"x", 1, 1, Sign::NonNegative},
      rule::Monotone{"x", 0, 1, Sign::Any},
      rule::FromInfinity{"x", kX / (kX + 0), 1, Sign::NonNegative},
      rule::Induct{"x", 0},
  };
  for (std::size_t i = 0; i < steps.size(); ++i) EXPECT_FALSE(after(claim, steps[i])) << "step " << i;
  EXPECT_FALSE(after("forall x in [0, 2]: 1/2 - x + 3*floor(x) >= 0", rule::Monotone{"x", 0, 1, Sign::NonNegative}));
}

TEST(Kernel, AsksForWhatAStepBringsInToBeDefined) {
  EXPECT_TRUE(asks(after("forall x in [-1, 1]: x >= 0", rule::Combine{pow(kX, 2) / kX, {{kX, Sign::NonNegative}}}),
                   {kX, Sign::NonZero}));
  // The pole lies between the anchor and the range.
  EXPECT_TRUE(
      asks(after("forall x in [1, 2]: -1/x >= 0", rule::Monotone{"x", -1, 1, Sign::NonNegative}), {kX, Sign::NonZero}));
}

}  // namespace
}  // namespace regret
