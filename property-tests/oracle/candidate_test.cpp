#include "regretcheck/oracle/candidate.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <fstream>
#include <sstream>
#include <thread>

#include "regretcheck/oracle/conform.hpp"
#include "regretcheck/oracle/protocol.hpp"
#include "regretcheck/oracle/serve.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Conformance run_script(const std::string& script, double patience = 60) {
  const Conformance result = conform({.learner = "price-hedge"}, start_candidate({"sh", "-c", script}, patience));
  EXPECT_FALSE(result.conforms);
  return result;
}

TEST(Candidate, AnExitIsReportedWithTheLastLineAndStandardError) {
  const Conformance result = run_script(R"(read x; echo '{"p": 1, "q": 1}'; read x; echo oops >&2; exit 3)");
  EXPECT_THAT(result.reason, HasSubstr("exited with status 3"));
  EXPECT_EQ(result.last_line, R"({"p": 1, "q": 1})");
  EXPECT_EQ(result.errors, "oops\n");
  EXPECT_THAT(run_script("kill -SEGV $$").reason, HasSubstr("signal 11"));
}

TEST(Candidate, JunkIsQuotedHarmlessly) {
  EXPECT_THAT(run_script(R"(read x; printf 'hi\033[2J\377\n'; read x)").reason, HasSubstr(R"('hi\x1b[2J\xff')"));
  EXPECT_THAT(run_script(R"(read x; echo '{"p": 1}'; read x)").reason, HasSubstr(R"("q" is missing)"));
}

TEST(Candidate, AFloodIsCutOff) {
  EXPECT_THAT(run_script(R"(yes '{"p": 1, "q": 1}')").reason, HasSubstr("more than one line"));
  EXPECT_THAT(run_script("cat /dev/zero").reason, HasSubstr("flooded"));
  EXPECT_LE(run_script("yes >&2", 0.2).errors.size(), 2000);
}

TEST(Candidate, AHangIsPutDownToAMissingFlush) {
  EXPECT_THAT(run_script("sed s/.*/{}/", 0.2).reason, HasSubstr("missing flush"));
}

TEST(Candidate, LeavesNoProcessBehind) {
  const Conformance result = run_script("trap '' TERM; sleep 600 & echo $! >&2; echo junk; wait");
  const auto state = [&result] {
    std::string id, name, letter = "Z";
    std::ifstream(fmt::format("/proc/{}/stat", std::stoi(result.errors))) >> id >> name >> letter;
    return letter;
  };
  for (int tries = 0; tries < 3000 && state() != "Z"; ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_EQ(state(), "Z");
}

TEST(Candidate, ACommandThatCannotStartIsBadInput) {
  EXPECT_THAT([] { start_candidate({"./no-such-program"}); }, ThrowsMessage<InputError>(HasSubstr("no-such-program")));
}

RC_GTEST_PROP(Protocol, ADamagedLineIsReadOrRefused, (const std::string& junk)) {
  std::string line = *rc::gen::element<std::string>(
      R"({"p": 0.2, "q": 0.4, "arms": [0, 1], "probabilities": [[0.5], 0.5]})",
      write_start({.learner = Learner::Exp2, .problem = "path"}), R"({"feedback": {"s": 0, "b": 1, "trade": true}})");
  line.replace(*rc::gen::inRange<std::size_t>(0, line.size()), 2, junk.substr(0, 3));
  const auto learner = static_cast<Learner>(*rc::gen::inRange(0, 3));
  const auto refusal = [&](const auto& read) {
    try {
      read(line, learner);
      return std::string("none");
    } catch (const InputError& error) {
      return std::string(error.what());
    }
  };
  for (const std::string& message : {refusal(read_action), refusal(read_request)}) {
    RC_ASSERT(!message.empty() && printable(message, message.size()) == message);
  }
}

TEST(Protocol, DeepNestingIsRefused) {
  const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
  EXPECT_THROW(read_action(R"({"q": 1, "p": )" + deep + "}", Learner::PriceHedge), InputError);
}

TEST(Serve, AnswersEachLineAndNamesABadOne) {
  const std::string start = write_start({.horizon = 10, .prices = 2, .eta = 1000});
  std::istringstream input(start + "\r\n\n" + R"({"feedback": {"s": 0.6, "b": 1}})" + "\n" +
                           R"({"feedback": {"s": 2}})");
  std::ostringstream output;
  EXPECT_THAT([&] { serve(input, output); },
              ThrowsMessage<InputError>(HasSubstr(R"(:4: "s" must be from 0 to 1, not 2)")));
  EXPECT_THAT(output.str(), ::testing::EndsWith("}\n{\"p\":1.0,\"q\":1.0}\n"));
  EXPECT_THROW(reference_candidate().answer(R"({"feedback": {"trade": true}})"), InputError);
}

}  // namespace
}  // namespace regret::oracle
