#include "regretcheck/sim/runs.hpp"

#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "regretcheck/sim/memo.hpp"
#include "regretcheck/sim/quantities.hpp"

namespace regret {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Runs, ThreadsDoNotChangeABit) {
  const auto on = [](unsigned threads) {
    return to_json(
        mean_over_runs({.runs = 500, .threads = threads}, {}, [](regret::Run& run) { return run.random().normal(); }));
  };
  EXPECT_EQ(on(1), on(7));
}

TEST(Runs, AFailureLeavesTheOldTraceWhole) {
  const testing::Scratch scratch;
  const Simulation request{.runs = 3, .threads = 2, .trace = scratch.write("trace", "old")};
  const auto play = [](std::int64_t failing, regret::Run& run) {
    run.trace({{"run", run.index()}});
    if (run.index() == failing) throw InputError("failed");
    return 0.0;
  };
  EXPECT_THROW(mean_over_runs(request, {}, std::bind_front(play, 2)), InputError);
  EXPECT_EQ(read_file(request.trace), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
  mean_over_runs(request, {}, std::bind_front(play, -1));
  EXPECT_EQ(read_file(request.trace), "{\"run\":0}\n");
}

TEST(Trace, IsJsonThatKeepsEachFieldsType) {
  const std::vector arms{3, 0};
  std::string text;
  append_json(
      text,
      std::vector<TraceField>{
          {"t", std::int64_t{-7}}, {"arms", arms}, {"p", 1.0}, {"big", 1e22}, {"s", 0.1, "in"}, {"bit", true, "in"}});
  EXPECT_EQ(text, R"({"t":-7,"arms":[3,0],"p":1.0,"big":1e+22,"in":{"s":0.1,"bit":true}})"
                  "\n");
}

TEST(Memo, KeepsWhatIsInUseAndForgetsTheRest) {
  Memo<int, int> memo;
  int calls = 0;
  const auto square = [&](int x) {
    return *memo.get(x, [&] {
      ++calls;
      return x * x;
    });
  };
  for (int x = 1; x <= 100; ++x) EXPECT_EQ(square(x) + square(-1), x * x + 1);
  EXPECT_EQ(calls, 101);
  square(1);
  EXPECT_EQ(calls, 102);
}

TEST(Quantities, AreExactAndMayUseEachOther) {
  const Quantities values({.horizon = 1000, .settings = {{"eps", "1/K"}}, .parameters = {{"eta", "eps/2"}}},
                          {{"eps", "0"}}, {{"eta", "1"}, {"K", "floor(T^(1/3))"}});
  EXPECT_EQ(values.integer("K", 1, 100), 10);
  EXPECT_EQ(values.real("eta", 0, 1), 0.05);
  EXPECT_THAT([&] { values.integer("K", 1, 9); }, ThrowsMessage<TooLarge>(HasSubstr("from 1 to 9, but is 10")));
  EXPECT_THAT([&] { values.real("eta", 0.5, 1); }, ThrowsMessage<InputError>(HasSubstr("--param eta")));
}

TEST(Quantities, AreNotMisledByRounding) {
  const Quantities values({}, {},
                          {{"near", "floor(3 - exp(-200))"},
                           {"tiny", "(1 + exp(-200)) - 1"},
                           {"none", "0*ln(0)"},
                           {"off", "2 + exp(-200)"}});
  EXPECT_EQ(values.integer("near", 0, 9), 2);
  EXPECT_DOUBLE_EQ(values.real("tiny", 0, 1), std::exp(-200));
  EXPECT_THROW(values.real("none", 0, 1), Undefined);
  EXPECT_THROW(values.integer("off", 0, 9), InputError);
}

TEST(Quantities, RefuseCyclesAndUnknownNames) {
  EXPECT_THROW(Quantities({.parameters = {{"x", "y"}}}, {}, {{"x", "1"}, {"y", "x"}}), InputError);
  EXPECT_THROW(Quantities({.parameters = {{"z", "1"}}}, {}, {{"x", "1"}}), UnknownParameter);
}

TEST(Exponent, HasAnErrorThatMatchesItsSpread) {
  const std::vector<double> x = {1, 10, 100, 1000};
  Random random(1);
  Moments slopes;
  Moments errors;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<Estimate> y;
    y.reserve(x.size());
    for (const double value : x)
      y.push_back({std::pow(value, 0.75) * (1 + 0.02 * random.normal()), 0.02 * std::pow(value, 0.75)});
    const Estimate fit = fit_exponent(x, y);
    slopes.add(fit.mean);
    errors.add(fit.standard_error);
  }
  EXPECT_NEAR(slopes.mean(), 0.75, 5e-4);
  EXPECT_THAT(errors.mean() / std::sqrt(slopes.variance()), ::testing::AllOf(::testing::Gt(0.95), ::testing::Lt(1.3)));
}

TEST(Exponent, ABentCurveGetsAWideError) {
  const std::vector<Estimate> y = {{1, 0}, {10, 0}, {10, 0}};
  EXPECT_GT(fit_exponent(std::vector<double>{1, 10, 100}, y).standard_error, 0.2);
}

}  // namespace
}  // namespace regret
