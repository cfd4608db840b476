#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace regret::testing {
namespace {

using ::testing::HasSubstr;

Outcome with_arguments(const std::string& arguments) { return shell(shell_word(kProgram) + " " + arguments); }

TEST(Simulate, GivesTheSameBytesOnAnyNumberOfThreads) {
  for (const std::string game : {"trade --against base --learner price-hedge --method rounds",
                                 "apple --learner scouting", "trade --adversary adaptive --learner blind-exp3"}) {
    const std::string command = "simulate " + game + " --horizon 2000 --json --threads ";
    const Outcome one = with_arguments(command + "1");
    EXPECT_GT(one.json()["regret"]["stderr"], 0) << game;
    EXPECT_EQ(one.out, with_arguments(command + "5").out);
    EXPECT_NE(one.out, with_arguments(command + "1 --seed 2").out);
  }
}

TEST(Simulate, RefusesBadInputByName) {
  for (const auto& [arguments, message] :
       std::vector<std::pair<std::string, std::string>>{{"price-hedge --horizon 0", "--horizon"},
                                                        {"price-hedge --horizon 1e18", "--param K"},
                                                        {"price-hedge --param K=1e15", "--param K"},
                                                        {"fixed --trace no/such/file", "a folder that exists"},
                                                        {"price-hedge --param K=2.5", "5/2"},
                                                        {"price-hedge --param gamma=1", "K, eta"},
                                                        {"blind-exp3 --param gamma=2", "from 0 to 1"},
                                                        {"blind-exp3 --horizon 1e18 --method rounds", "every round"},
                                                        {"moss --method jump", "does not apply"},
                                                        {"moss --adversary squares", "constant"},
                                                        {"fixed --set eps=1", "eps"},
                                                        {"hedge", "price-hedge"}}) {
    const Outcome outcome = with_arguments("simulate trade --against base --learner " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(Simulate, AProgramHasTheRegretOfTheLearnerThatItPlays) {
  for (const std::string game : {"trade --learner blind-exp3 --param gamma=0.2 --param eta=0.05 --against base",
                                 "trade --learner price-hedge --param eta=1 --against red",
                                 "apple --learner blind-exp3", "ranking --k 2 --n 3 --learner exp2 --set eps=0.3"}) {
    const std::string command = "simulate " + game + " --horizon 100 --runs 40 --json";
    const nlohmann::json ours = with_arguments(command).json()["regret"];
    const nlohmann::json theirs = with_arguments(command + " -- " + shell_word(kProgram) + " serve").json()["regret"];
    const double error = std::hypot(ours["stderr"].get<double>(), theirs["stderr"].get<double>());
    EXPECT_NEAR(ours["mean"], theirs["mean"], 6 * error) << game;  // fails by chance once in 1e6
  }
}

TEST(Simulate, AProgramsOwnPricesAreWhatCounts) {
  const Outcome outcome =
      program({"simulate", "trade", "--learner", "blind-exp3", "--horizon", "8", "--json", "--against", "uniform", "--",
               "sh", "-c", R"(while read -r _; do echo '{"p": 0, "q": 1}'; done)"});
  EXPECT_EQ(outcome.json()["regret"]["mean"], 1);
  EXPECT_EQ(outcome.json()["bound"], nullptr);
}

TEST(Simulate, SaysWhatAProgramDidWrong) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"trade --against base --learner moss -- true", "price-hedge, blind-exp3, exp2"},
           {"trade --against base --learner blind-exp3 -- sh -c 'echo oops >&2; exit 3'", "oops"},
           {R"(trade --against base --learner blind-exp3 -- echo '{"p": 1, "q": 0}')", "p <= q"},
           {R"(ranking --k 2 --n 2 --learner exp2 -- echo '{"arms": [1, 1]}')", "not [1, 1]"},
           {"path --graph grid --n 3 --learner exp2 -- true", "--graph"}}) {
    const Outcome outcome = with_arguments("simulate " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(Simulate, RefusesWorkThatWouldNeverEnd) {
  const Outcome outcome = with_arguments("simulate multitask --k 300 --n 300 --learner exp2 --horizon 1e12");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("operations of a round must be at most 1e+16"));
}

/// Runs a script in a folder whose one file is `kept`, with the program as $R, and expects the folder to stay so.
Outcome beside_a_good_file(const std::string& script) {
  const Scratch scratch;
  const std::string contents = "piece = [{seller = 0, buyer = 1, mass = 1}]";
  scratch.write("kept", contents);
  Outcome outcome = shell("cd " + scratch.path() + "; R=" + shell_word(kProgram) + "; " + script);
  EXPECT_EQ(read_file(scratch.path("kept")), contents) << script;
  EXPECT_EQ(shell("ls " + scratch.path()).out, "kept\n") << script;
  return outcome;
}

TEST(OutputFiles, SurviveAnInterrupt) {
  const Outcome outcome = beside_a_good_file(
      "$R simulate trade --against uniform --learner random --horizon 1e9 --trace kept & "
      "until [ -s kept.*.tmp ] || ! kill -0 $!; do sleep 0.01; done; kill -INT $!; wait $!");
  EXPECT_EQ(outcome.status, 130);
}

TEST(OutputFiles, SurviveAFullDisk) {
  for (const std::string command : {"simulate trade --trace kept", "sweep trade --vary horizon=1,2 --plot kept"}) {
    const Outcome outcome =
        beside_a_good_file("trap '' XFSZ; ulimit -f 8; $R " + command + " --against uniform --learner random");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("kept: cannot write"));
  }
}

TEST(OutputFiles, MayBeStandardOutputEvenIfThatIsAFileOrIsClosed) {
  const std::string command = "$R simulate trade --against uniform --learner random --trace /dev/stdout";
  EXPECT_THAT(beside_a_good_file("echo first; " + command + " --horizon 1").out,
              ::testing::AllOf(::testing::StartsWith("first\n{\"t\":1,"), HasSubstr("regret")));
  EXPECT_EQ(beside_a_good_file(command + " --horizon 1e9 | head -c 6").out, "{\"t\":1");
}

TEST(OutputFiles, ReplaceNoInputAndNotEachOther) {
  for (const std::string command :
       {"simulate trade --learner random --against kept --trace ./kept",
        "sweep trade --learner random --against base --vary T=1,2 --out new --plot new", "report kept --out kept"}) {
    EXPECT_THAT(beside_a_good_file("$R " + command).err, HasSubstr("must be a file of its own"));
  }
}

const std::string kSmallSweep =
    "sweep trade --against base --learner blind-exp3 --runs 4 --vary horizon=1e3,1e4,1e5,1e6,2e6 --vary K=4,8 --json";

TEST(SweepCommand, TwoRanksGiveTheBytesOfOneProcess) {
  const Scratch scratch;
  const Outcome alone = with_arguments(kSmallSweep + " --out " + scratch.path("one"));
  const Outcome shared = shell("timeout 120 mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n 2 " +
                               shell_word(kProgram) + " " + kSmallSweep + " --out " + scratch.path("two"));
  ASSERT_EQ(shared.status, 0) << shared.err;
  EXPECT_EQ(shared.out, alone.out);
  EXPECT_EQ(read_file(scratch.path("two")), read_file(scratch.path("one")));
}

TEST(SweepCommand, EndsTheSameAfterBeingKilled) {
  const Scratch scratch;
  const std::string command =
      shell_word(kProgram) + " " + kSmallSweep + " --method rounds --out " + scratch.path("out");
  shell(command + " & until [ -s " + scratch.path("out") + " ] || ! kill -0 $!; do sleep 0.01; done; kill -9 $!; wait");
  const Outcome resumed = shell(command);
  EXPECT_THAT(resumed.err, HasSubstr("already in"));
  EXPECT_EQ(resumed.out, with_arguments(kSmallSweep + " --method rounds").out);
}

TEST(SweepCommand, Plots) {
  const Scratch scratch;
  ASSERT_EQ(with_arguments(kSmallSweep + " --plot " + scratch.path("plot.svg")).status, 0);
  EXPECT_THAT(read_file(scratch.path("plot.svg")), ::testing::AllOf(HasSubstr("<svg"), HasSubstr("K = 8 (slope")));
}

}  // namespace
}  // namespace regret::testing
