// Each run rejects a correct learner with probability at most 1e-6, and all are seeded.
#include "regretcheck/oracle/conform.hpp"

#include <gmock/gmock.h>

#include "learners.hpp"
#include "regretcheck/oracle/conform/evidence.hpp"
#include "regretcheck/oracle/learners/rules.hpp"
#include "regretcheck/oracle/serve.hpp"
#include "regretcheck/sim/random.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// The rounds of a default run that is not cut short.
Trial full_trial(const std::string& learner) {
  return {.learner = learner, .rounds = rules_of(parse_learner("", learner)).default_rounds};
}
/// Every kind of episode, once.
Trial one_pass(const std::string& learner) {
  return {.learner = learner, .rounds = learner == "exp2" ? 7'100 : 17'100};
}

struct Planted {
  const char* learner;
  Fault fault;
  const char* name;
  const char* told;
};

void PrintTo(const Planted& planted, std::ostream* out) { *out << planted.learner << "/" << planted.name; }

#define HEDGE(fault, told) \
  Planted { "price-hedge", Fault::fault, #fault, told }
#define BLIND(fault, told) \
  Planted { "blind-exp3", Fault::fault, #fault, told }
#define EXP2(fault, told) \
  Planted { "exp2", Fault::fault, #fault, told }

class Faulty : public ::testing::TestWithParam<Planted> {};

TEST_P(Faulty, IsCaughtAndToldWhatDiffers) {
  const Conformance result = conform(full_trial(GetParam().learner), literal(GetParam().fault));
  EXPECT_FALSE(result.conforms);
  EXPECT_THAT(result.reason, HasSubstr(GetParam().told));
}

// Faults that bandit libraries have shipped, and rates that are 10% off.
INSTANTIATE_TEST_SUITE_P(
    Classic, Faulty,
    ::testing::Values(HEDGE(EtaHigh, "eta is 1.1 times"), HEDGE(Overflow, ""), HEDGE(WeightFloor, "floor"),
                      HEDGE(GridFromZero, "grid"), HEDGE(StrictSeller, "needs s < p"), HEDGE(NegativeGains, ""),
                      HEDGE(FixedSeed, "its random numbers"), HEDGE(LeakyStart, ""), BLIND(EtaLow, "eta is 0.9 times"),
                      BLIND(GammaHigh, "explores in"), BLIND(RatesSwapped, "swaps eta and gamma"),
                      BLIND(WeightWithoutK, "1/gamma, not K/gamma"), BLIND(ExploresByWeight, "explores"),
                      BLIND(Overflow, ""), BLIND(GridFromZero, "grid"), BLIND(PricesSwapped, "budget balance"),
                      BLIND(FairCoin, "Heads"), BLIND(LearnsWhileExploiting, "while exploiting"),
                      BLIND(TinyWeightFloor, "floor"), EXP2(EtaHigh, "eta is 1.1 times"),
                      EXP2(GammaLow, "gamma is 0.9 times"), EXP2(Uncentred, "does not subtract the centre"),
                      EXP2(NotInverted, ""), EXP2(UnmixedCovariance, ""), EXP2(Ridge, ""), EXP2(Overflow, "")));

INSTANTIATE_TEST_SUITE_P(
    SlowSubtle, Faulty,
    ::testing::Values(HEDGE(EtaLow, "eta is 0.9 times"), HEDGE(EtaSlightlyHigh, ""), HEDGE(EtaDecays, ""),
                      HEDGE(EtaCapped, ""), HEDGE(ClippedScores, ""), HEDGE(TinyWeightFloor, "floor"),
                      HEDGE(SamplingFloor, ""), HEDGE(Truncated, ""), HEDGE(Greedy, ""),
                      HEDGE(LateUpdates, "one round late"), HEDGE(MissedUpdates, ""),
                      HEDGE(StopsLearning, "long episode"), HEDGE(Restarts, "long episode"), HEDGE(Forgets, ""),
                      HEDGE(StaleParameters, ""), HEDGE(ShortCycle, "repeats"), HEDGE(StickyDraws, "repeats"),
                      HEDGE(StrictBuyer, "needs p < b"), HEDGE(VolumeForGain, ""), HEDGE(RoundedValuations, ""),
                      HEDGE(BanditFeedback, ""), BLIND(EtaHigh, "eta is 1.1 times"), BLIND(EtaDecays, ""),
                      BLIND(GammaLow, "explores in"), BLIND(GammaDecays, "explores in"), BLIND(ClippedScores, ""),
                      BLIND(WeightFloor, "floor"), BLIND(SamplingFloor, ""), BLIND(LateUpdates, "one round late"),
                      BLIND(MissedUpdates, ""), BLIND(Restarts, "long episode"), BLIND(LeakyStart, "afresh"),
                      BLIND(FixedSeed, "its random numbers"), BLIND(StickyDraws, ""), BLIND(PeriodicExploration, ""),
                      BLIND(CoinReused, ""), BLIND(ClippedEstimate, ""), BLIND(WeightOffByOne, "(K - 1)/gamma"),
                      BLIND(ImplicitExploration, ""), BLIND(LinearUpdate, ""), BLIND(SkipsTopPrice, "explores"),
                      BLIND(RoundRobin, "explor"), BLIND(ReversedCoin, "explor"), BLIND(NarrowRange, "part 16 of 16"),
                      BLIND(UniformReused, "equal parts"), BLIND(HeadsOnly, ""), BLIND(MixedExploitation, ""),
                      EXP2(EtaLow, "eta is 0.9 times"), EXP2(EtaSlightlyHigh, ""), EXP2(EtaDecays, ""),
                      EXP2(GammaHigh, "gamma is 1.1 times"), EXP2(ClippedScores, ""), EXP2(WeightFloor, ""),
                      EXP2(LateUpdates, ""), EXP2(MissedUpdates, ""), EXP2(Forgets, ""), EXP2(LeakyStart, ""),
                      EXP2(FixedSeed, "its random numbers"), EXP2(CoinReused, ""), EXP2(PeriodicExploration, ""),
                      EXP2(ClippedEstimate, ""), EXP2(CentreOfOneTask, "by 1/2"), EXP2(DiagonalCovariance, ""),
                      EXP2(ExploresByTask, ""), HEDGE(EtaBarelyHigh, ""), EXP2(EtaBarelyHigh, ""),
                      EXP2(ExtraUniformPlay, ""), EXP2(ClippedLoss, "clips the loss")));

class Correct : public ::testing::TestWithParam<std::string> {};

TEST_P(Correct, TheLibrarysOwnLearnerConforms) {
  const Conformance result = conform(one_pass(GetParam()), reference_candidate());
  EXPECT_TRUE(result.conforms) << result.reason;
  EXPECT_EQ(result.rounds, one_pass(GetParam()).rounds);
}

TEST_P(Correct, SinglePrecisionWithRoundedPricesConforms) {
  const Conformance result =
      conform(one_pass(GetParam()), literal<float>(Fault::None, {.decimals = 4, .reports = true}));
  EXPECT_TRUE(result.conforms) << result.reason;
}

TEST_P(Correct, ReportedProbabilitiesShowASmallFaultAtOnce) {
  const Conformance result = conform(one_pass(GetParam()), literal(Fault::EtaSlightlyHigh, {.reports = true}));
  EXPECT_THAT(result.reason, HasSubstr("reports"));
  EXPECT_LT(result.rounds, 1500);
}

INSTANTIATE_TEST_SUITE_P(Each, Correct, ::testing::ValuesIn(learner_names()),
                         [](const auto& p) { return std::to_string(p.index); });

TEST(SlowCorrect, AnotherSamplerOnItsOwnStreamConformsThroughAFullRun) {
  for (const std::string& learner : learner_names()) {
    const Conformance result =
        conform(full_trial(learner), literal<float>(Fault::None, {.gumbel = true, .reseeds = false}));
    EXPECT_TRUE(result.conforms) << result.reason;
  }
}

TEST(Conform, UnderflowEarnsANoteUnlessStrict) {
  Trial trial{.learner = "price-hedge", .rounds = 6500};
  const Conformance lenient = conform(trial, literal(Fault::Underflow));
  EXPECT_TRUE(lenient.conforms) << lenient.reason;
  EXPECT_THAT(lenient.notes, ::testing::Contains(HasSubstr("underflows")));
  trial.strict = true;
  EXPECT_FALSE(conform(trial, literal(Fault::Underflow)).conforms);
}

TEST(Conform, TheSeedAndRoundsRepeatARejection) {
  const Conformance first = conform({.learner = "exp2", .seed = 77}, literal(Fault::GammaLow));
  const Conformance again =
      conform({.learner = "exp2", .seed = first.seed, .rounds = first.rounds}, literal(Fault::GammaLow));
  EXPECT_FALSE(first.conforms);
  EXPECT_EQ(to_json(first), to_json(again));
}

TEST(Conform, PinsHoldInEveryStart) {
  std::set<std::uint64_t> seeds;
  const Candidate inner = reference_candidate();
  const Candidate watched{[&](const std::string& line) {
    const auto request = read_request(line, Learner::BlindExp3);
    if (const auto* start = std::get_if<Start>(&request)) {
      EXPECT_EQ(std::tuple(start->prices, start->eta, start->horizon), std::tuple(6, 0.05, 400));
      EXPECT_TRUE(seeds.insert(start->seed).second);
    }
    return inner.answer(line);
  }};
  const Trial trial{
      .learner = "blind-exp3", .rounds = 3000, .parameters = {{"K", "6"}, {"eta", "1/sqrt(T)"}, {"T", "400"}}};
  EXPECT_TRUE(conform(trial, watched).conforms);
  EXPECT_GT(seeds.size(), 100);
}

TEST(Conform, PinnedParametersStillShowAFault) {
  Trial trial = full_trial("blind-exp3");
  trial.parameters = {{"K", "5"}, {"eta", "0.01"}, {"gamma", "0.3"}};
  EXPECT_FALSE(conform(trial, literal(Fault::EtaHigh)).conforms);
}

TEST(Conform, OtherProblemsAndCentresConform) {
  for (const char* problem : {"path", "ranking"}) {
    Trial trial = one_pass("exp2");
    trial.problem = problem;
    trial.parameters = {{"centre", "0"}};
    const Conformance result = conform(trial, reference_candidate());
    EXPECT_TRUE(result.conforms) << result.reason;
  }
}

TEST(Conform, RefusesABadTrialBeforeAskingAnything) {
  const Candidate untouched{[](const std::string&) -> std::string { throw std::logic_error("asked"); }};
  const auto refused = [&](const Trial& trial, const char* message) {
    EXPECT_THAT([&] { conform(trial, untouched); }, ThrowsMessage<InputError>(HasSubstr(message)));
  };
  refused({.learner = "hedge"}, "price-hedge");
  refused({.learner = "exp2", .rounds = 0}, "--rounds");
  refused({.learner = "price-hedge", .parameters = {{"K", "1e15"}}}, "--param K");
  refused({.learner = "price-hedge", .parameters = {{"K", "5000"}}}, "at most 2048");
  refused({.learner = "price-hedge", .parameters = {{"gamma", "0.1"}}}, "gamma");
  refused({.learner = "price-hedge", .problem = "path"}, "--problem");
  refused({.learner = "exp2", .parameters = {{"k", "50"}}}, "at most 4096");
}

// Ville's inequality, at a level that can be measured. By Hoeffding, a sound tally fails this with probability e^-20.
TEST(Tally, ReachesItsGoalNoMoreOftenThanItsLevel) {
  const auto rejections = [](double excess) {
    Random random(1);
    int count = 0;
    for (int run = 0; run < 1000; ++run) {
      Tally tally({}, 0.1);
      bool reached = false;
      for (int trial = 0; trial < 300; ++trial) {
        const double p = 0.5 * random.uniform();
        reached |= tally.add({p, p, p + 0.05}, random.bernoulli(p + excess));
      }
      count += reached;
    }
    return count;
  };
  EXPECT_LT(rejections(0.05), 200);
  EXPECT_GT(rejections(0.25), 900);
}

}  // namespace
}  // namespace regret::oracle::testing
