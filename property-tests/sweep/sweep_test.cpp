#include "regretcheck/sweep/sweep.hpp"

#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/sweep/journal.hpp"
#include "regretcheck/sweep/simulate.hpp"

namespace regret {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Sweep small_sweep(const std::string& out = "") {
  return {.base = {.problem = "trade", .options = {{"against", {"uniform"}}}, .learner = "price-hedge", .runs = 2},
          .vary = {{"horizon", {"100", "200", "400"}}},
          .out = out};
}

TEST(Sweep, FitsAnExactLinearRate) {
  Sweep sweep = small_sweep();
  sweep.base.learner = "fixed";
  sweep.vary.push_back(parse_variation("price", "1/4, min(1/8, 1)"));
  const SweepResult result = run_sweep(sweep);
  ASSERT_EQ(result.series.size(), 2);
  EXPECT_EQ(result.series[1].label, "price = min(1/8, 1)");
  EXPECT_EQ(result.points[2].regret().mean, 400.0 / 32);
  EXPECT_NEAR(result.exponent->mean, 1, 1e-12);
  EXPECT_NEAR(result.exponent->standard_error, 0, 1e-12);

  sweep.peak = "price";
  EXPECT_EQ(run_sweep(sweep).series.at(0).regret[2].mean, 400.0 * 9 / 128);
}

TEST(Sweep, VariesOptionsSettingsAndParameters) {
  Sweep sweep = small_sweep();
  sweep.base.options = {{"against", {"perturbed"}}};
  sweep.vary = {{"eps", {"1/sqrt(T)/10", "1/50"}}, {"K", {"1/eps"}}, {"T", {"100"}}, {"adversary", {"iid"}}};
  const SweepResult result = run_sweep(sweep);
  EXPECT_EQ(result.points[0].result["parameters"]["K"], 100);
  EXPECT_THAT(result.series[0].x, ::testing::ElementsAre(0.01, 0.02));
  EXPECT_EQ(to_json(simulate(result.points[1].request)), result.points[1].result);
  EXPECT_NE(result.points[0].request.seed, result.points[1].request.seed);
}

TEST(Sweep, SaysWhyThereIsNoExponent) {
  Sweep sweep = small_sweep();
  sweep.vary = {{"learner", {"fixed", "random"}}};
  const SweepResult result = run_sweep(sweep);
  EXPECT_FALSE(result.exponent);
  EXPECT_THAT(result.notes, ::testing::ElementsAre(HasSubstr("not all positive numbers")));
}

TEST(Sweep, RefusesABadPointBeforeWritingAnything) {
  const testing::Scratch scratch;
  for (const Variation& bad :
       {Variation{"K", {"2", "0"}}, {"nothing", {"1"}}, {"T", {"5"}}, {"K", {"2", "2"}}, {"K", {"2", ""}}}) {
    Sweep sweep = small_sweep(scratch.path("out"));
    sweep.vary.push_back(bad);
    EXPECT_THAT([&] { run_sweep(sweep); }, ThrowsMessage<InputError>(HasSubstr(bad.name)));
    EXPECT_FALSE(std::filesystem::exists(sweep.out));
  }
}

TEST(Journal, ResumesFromAFileCutAnywhere) {
  const testing::Scratch scratch;
  const Sweep sweep = small_sweep(scratch.path("out"));
  const Json whole = to_json(run_sweep(sweep));
  const std::string text = read_file(sweep.out);
  const std::size_t line = text.find('\n');
  for (const std::size_t length :
       {std::size_t{0}, std::size_t{1}, std::size_t{30}, line - 1, line, line + 1, line + 99, text.size()}) {
    write_file(sweep.out, text.substr(0, length));
    const SweepResult again = run_sweep(sweep);
    EXPECT_EQ(again.resumed, length == text.size() ? 3 : length >= line ? 1 : 0);
    EXPECT_EQ(to_json(again), whole);
    EXPECT_EQ(read_file(sweep.out), text);
  }
}

TEST(Journal, LeavesAloneWhatItDidNotMake) {
  const testing::Scratch scratch;
  Sweep sweep = small_sweep(scratch.path("out"));
  sweep.base.options = {{"against", {scratch.write("mine.toml", "piece = [{seller = 0, buyer = 0.5, mass = 1}]")}}};
  run_sweep(sweep);
  const auto expect_refusal = [](const Sweep& other, const std::string& reason) {
    const std::string before = read_file(other.out);
    EXPECT_THAT([&] { run_sweep(other); }, ThrowsMessage<InputError>(HasSubstr(reason)));
    EXPECT_EQ(read_file(other.out), before);
  };
  Sweep other = sweep;
  other.base.runs = 3;
  expect_refusal(other, "runs is 2 there, and 3 here");
  other = sweep;
  other.base.seed = 2;
  expect_refusal(other, "other settings");
  for (const char* text : {"my notes", "{\"a\": 1}\n", "[1]\n", "{\"format\": 2, \"sweep\": \"0\"}\n"}) {
    expect_refusal(small_sweep(scratch.write("notes", text)), "notes:1");
  }
  {
    std::vector<SweepPoint> points = plan_sweep(sweep);
    const Journal open(sweep, points);
    expect_refusal(sweep, "another sweep is writing");
  }
  scratch.write("mine.toml", "piece = [{seller = 0, buyer = 0.75, mass = 1}]");
  expect_refusal(sweep, "other settings");
}

}  // namespace
}  // namespace regret
