// Claims whose truth is known by construction, and random ones against an independent evaluation.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "expr/reference.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/prover/decide.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::testing {
namespace {

// A count of steps, so that a slow machine runs the same test. A deadline stops the rare step that runs on.
constexpr long kFewSteps = 14;

Verdict verdict_of(const std::string& text) {
  try {
    const Deadline deadline(2);
    return decide(parse_claim(text), kFewSteps).verdict;
  } catch (const TimedOut&) {
    return Verdict::Undecided;
  } catch (const Undefined&) {
    RC_DISCARD("undefined somewhere");
  }
}

std::string random_range() {
  const Rational lo = random_rational();
  return pick(0, 2) == 0 ? fmt::format("[{}, inf)", to_string(lo))
                         : fmt::format("[{}, {}]", to_string(lo), to_string(lo + pick(1, 4)));
}

RC_GTEST_PROP(Soundness, ClaimsBuiltToBeTrueAreNeverRefuted, ()) {
  const std::string shape =
      *rc::gen::element<std::string>("exp({0}) >= 1 + ({0})", "({0})^2 + ({1})^2 >= 2*({0})*({1})", "floor({0}) <= {0}",
                                     "abs({0}) + abs({1}) >= abs(({0}) + ({1}))", "ln(1 + ({0})^2) <= ({0})^2");
  const std::string inequality = fmt::format(fmt::runtime(shape), random_text(2, {"x"}), random_text(1, {"x"}));
  RC_ASSERT(verdict_of(fmt::format("forall x in {}: {}", random_range(), inequality)) != Verdict::Refuted);
}

RC_GTEST_PROP(Soundness, ClaimsFalseOnATinySetAreNeverProved, ()) {
  const std::string shape =
      *rc::gen::element<std::string>("{0}^2 >= 1e-{1}", "exp({0}) - 1 - {0} >= 1e-{1}", "{0}^2*(2 + x^2) > 0",
                                     "max(0, 1 - abs({0})*1e{1}) < 1/2", "exp(-{0}^2*1e{1}) < 1/2");
  const std::string offset =
      fmt::format("(x - {}/{})", pick(0, 1) == 0 ? std::to_string(pick(0, 3)) : "sqrt(2)", pick(3, 97));
  RC_ASSERT(verdict_of("forall x in [0, 1]: " + fmt::format(fmt::runtime(shape), offset, pick(20, 80))) !=
            Verdict::Proved);
}

RC_GTEST_PROP(Soundness, ClaimsFalseOnlyBeyond1e30AreNeverProved, ()) {
  const std::string shape =
      *rc::gen::element<std::string>("ln(T) <= {0}", "T^1.001 <= T*(1 + {0}/1000)", "sqrt(T*ln(T)) <= sqrt({0}*T)",
                                     "floor(ln(T)) <= {0}", "T^2 + 1 >= T^2*T/10^{0}", "1/T >= exp(-{0})");
  const std::string claim = fmt::format("forall {}T in [1, inf): {}", pick(0, 1) == 0 ? "int " : "",
                                        fmt::format(fmt::runtime(shape), pick(80, 3000)));
  RC_ASSERT(verdict_of(claim) != Verdict::Proved);
}

TEST(Soundness, TighteningASharpConstantFlipsTheVerdict) {
  for (const char* shape :
       {"forall x in (0, inf): ln(x) <= (1/e {})*x", "forall x in [-1, 1]: exp(x) <= 1 + x + (e - 2 {})*x^2",
        "forall x in (0, inf): (1 + 1/x)^x <= e {}", "forall int T in [1, inf): sqrt(T) <= (sqrt(3) {})*floor(sqrt(T))",
        "forall x in [0, 1/4]: kl(1/2, 1/2 + x) <= (8*ln(4/3) {})*x^2",
        "forall x in (-inf, inf): ln(cosh(x)) <= (1/2 {})*x^2"}) {
    EXPECT_EQ(prove(parse_claim(fmt::format(fmt::runtime(shape), "")), 600).verdict, Verdict::Proved) << shape;
    EXPECT_EQ(prove(parse_claim(fmt::format(fmt::runtime(shape), "- 1e-12")), 600).verdict, Verdict::Refuted) << shape;
  }
}

// One random claim: a proof is tried against sample points, and a witness is evaluated afresh.
class RandomClaims {
 public:
  explicit RandomClaims(unsigned seed) : random_(seed) {}

  std::map<Verdict, long> counts;
  std::string proved;  ///< as a ledger

  void try_one() {
    const auto next = [&](int from, int to) { return from + static_cast<int>(random_() % (to - from + 1)); };
    const std::vector<std::string> names =
        next(0, 3) == 0 ? std::vector<std::string>{"x", "y"} : std::vector<std::string>{"x"};
    std::vector<std::string> binders;
    for (const std::string& name : names) {
      const int lo = next(-2, 2), width = next(0, 3);
      binders.push_back(fmt::format("{}{} in {}{}, {}", next(0, 3) == 0 ? "int " : "", name, "[("[next(0, 1)], lo,
                                    width == 0 ? "inf)" : fmt::format("{}]", lo + width)));
    }
    std::string left = random_text(next(1, 3), names, next);
    if (binders[0].starts_with("int") && next(0, 15) == 0)
      left = fmt::format("sum(t, {}, x, {}({}))", next(0, 2), next(0, 1) == 0 ? "" : "2^-",
                         random_text(2, {"t", "t", "x"}, next));
    const std::string right = random_text(next(0, 2), names, next);
    const std::string text =
        fmt::format("forall {}: {} {} {}", fmt::join(binders, ", "), left, next(0, 1) == 0 ? "<" : "<=", right);
    try {
      const Claim claim = parse_claim(text);
      const Deadline deadline(2);
      const Decision decision = decide(claim, kFewSteps);
      ++counts[decision.verdict];
      if (decision.verdict == Verdict::Proved)
        proved += fmt::format("[[claim]]\nid = 'c{}'\nstates = '{}'\n", counts[Verdict::Proved], text);
      if (decision.verdict == Verdict::Refuted) check_witness(claim, decision.witness);
      for (int i = 0; decision.verdict == Verdict::Proved && i < 24; ++i) check_sample(claim, next);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): undefined somewhere, so there is no verdict
    } catch (const TimedOut&) {
      ++counts[Verdict::Undecided];
    }
  }

 private:
  static std::optional<Wide> margin(const Claim& claim, const WidePoint& point) {
    try {
      const Wide left = reference(claim.conclusion.left, point), right = reference(claim.conclusion.right, point);
      if (isinf(left) && isinf(right)) return std::nullopt;  // both overflow, as x^x and e^x do at 2^56
      // Beyond 1e80, the reference's own rounding would pass the tolerance of 1e-100.
      return isinf(left) ? Wide(-left) : Wide((right - left) / std::max(Wide(1), Wide(abs(left) / 1e80)));
    } catch (const NoOpinion&) {
      return std::nullopt;
    }
  }

  static void check_witness(const Claim& claim, const Bindings& witness) {
    WidePoint point;
    try {
      for (const auto& [name, value] : witness) point[name] = reference(value);
    } catch (const NoOpinion&) {
      return;
    }
    for (const Binder& binder : claim.binders) {
      const Wide& x = point.at(binder.name);
      EXPECT_TRUE(x >= reference(*binder.lower) && (!binder.upper || x <= reference(*binder.upper)) &&
                  (!binder.integer || x == floor(x)))
          << to_string(claim);
    }
    const std::optional<Wide> gap = margin(claim, point);
    EXPECT_TRUE(!gap || *gap <= 1e-100) << to_string(claim) << " at " << to_string(witness);
  }

  template <class Next>
  static void check_sample(const Claim& claim, const Next& next) {
    WidePoint point;
    for (const Binder& binder : claim.binders) {
      const Wide lo = reference(*binder.lower), share = pow(Wide(next(1, 1000)) / 1000, next(1, 6));
      const Wide x = lo + (binder.upper ? (reference(*binder.upper) - lo) * share : 1 / share - Wide("0.999"));
      point[binder.name] = !binder.lower_open && next(0, 7) == 0 ? lo : binder.integer ? ceil(x) : x;
    }
    const std::optional<Wide> gap = margin(claim, point);
    EXPECT_TRUE(!gap || *gap >= -1e-100) << to_string(claim) << " at x = " << point.at("x");
  }

  std::mt19937 random_;
};

void expect_agreement(long count, unsigned seed) {
  RandomClaims claims(seed);
  for (long i = 0; i < count; ++i) claims.try_one();
  fmt::print("{} claims: {} proved, {} refuted, {} undecided, the rest undefined\n", count,
             claims.counts[Verdict::Proved], claims.counts[Verdict::Refuted], claims.counts[Verdict::Undecided]);
  if (const char* path = std::getenv("LEDGER")) write_file(path, claims.proved);
  EXPECT_GT(claims.counts[Verdict::Proved], count / 10);
  EXPECT_GT(claims.counts[Verdict::Refuted], count / 10);
}

TEST(Soundness, RandomClaimsAgreeWithAnIndependentEvaluation) { expect_agreement(500, 1); }

// CLAIMS and SEED in the environment make this a longer hunt, and LEDGER saves what was proved, for `certify`.
TEST(SlowSoundness, ManyRandomClaimsAgreeWithAnIndependentEvaluation) {
  const auto setting = [](const char* name, long fallback) {
    return std::getenv(name) != nullptr ? std::stol(std::getenv(name)) : fallback;
  };
  expect_agreement(setting("CLAIMS", 10'000), setting("SEED", 2));
}

}  // namespace
}  // namespace regret::testing
