#include "regretcheck/sim/runs.hpp"

#include <gmock/gmock.h>

#include "cli/program.hpp"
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

TEST(Quantities, AreExactAndMayUseEachOther) {
  const Quantities values({.horizon = 1000, .settings = {{"eps", "1/K"}}, .parameters = {{"eta", "eps/2"}}},
                          {{"eps", "0"}}, {{"eta", "1"}, {"K", "floor(T^(1/3))"}});
  EXPECT_EQ(values.integer("K", 1, 100), 10);
  EXPECT_EQ(values.real("eta", 0, 1), 0.05);
  EXPECT_THAT([&] { values.integer("K", 1, 9); }, ThrowsMessage<TooLarge>(HasSubstr("from 1 to 9, but is 10")));
  EXPECT_THAT([&] { values.real("eta", 0.5, 1); }, ThrowsMessage<InputError>(HasSubstr("--param eta")));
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
