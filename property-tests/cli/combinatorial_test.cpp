#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace regret::testing {
namespace {

using ::testing::HasSubstr;

TEST(CombinatorialInfo, GivesValuesThatEvalReadsBack) {
  const auto info =
      program({"combinatorial", "info", "multitask", "--k", "2^3", "--n", "4", "--horizon", "1e4", "--json"}).json();
  EXPECT_EQ(info["clip_probability"]["decimal"], "4.3183669602267602634e-56");
  for (const char* name :
       {"sigma", "eps", "actions", "kl_per_round", "clip_probability", "lower_bound", "upper_bound"}) {
    EXPECT_EQ(program({"eval", info[name]["exact"], "--json"}).json()["value"]["decimal"], info[name]["decimal"])
        << name;
  }
}

TEST(CombinatorialInfo, CountsThePathsOfAFile) {
  const Scratch scratch;
  const std::string file =
      scratch.write("g.toml", "edges = [['s', 'a'], ['s', 'b'], ['a', 't'], ['b', 't'], ['b', 't']]");
  const auto info = program({"combinatorial", "info", "path", "--graph", file, "--horizon", "100", "--json"}).json();
  EXPECT_EQ(info["actions"]["exact"], "3");
  EXPECT_TRUE(info["lower_bound"].is_null());
}

TEST(CombinatorialInfo, NamesBadInput) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"paths --k 2 --n 2", "one of multitask, path, ranking"},
      {"multitask --n 2", "--k is required"},
      {"path --k 3 --n 2", "must be even"},
      {"ranking --k 3 --n 2", "at most n = 2"},
      {"ranking --graph grid --n 2", "--graph applies to path"},
      {"multitask --k 1e15 --n 2", "--k: must be an integer"},
      {"multitask --k 2 --n 2 --set sigma=0", "--set sigma"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = shell(shell_word(kProgram) + " combinatorial info --horizon 10 " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace regret::testing
