#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace regret::testing {
namespace {

TEST(TradeCommands, GiveTheDocumentedJson) {
  EXPECT_EQ(program({"trade", "gft", "uniform", "--price", "1/4", "--json"}).json()["value"]["exact"], "3/32");
  const auto profit =
      program({"trade", "gft", "uniform", "--price", "1/4", "--buyer-price", "0.5", "--objective", "profit", "--json"});
  EXPECT_EQ(profit.json()["value"]["exact"], "1/32");
  const auto curve = program({"trade", "gft", "uniform", "--json"}).json();
  EXPECT_EQ(curve["max"]["exact"], "1/8");
  EXPECT_EQ(curve["argmax"][0]["from"], "1/2");
  EXPECT_EQ(program({"eval", curve["pieces"][0]["formula"], "--set", "p=1/4", "--json"}).json()["value"]["exact"],
            "3/32");
  EXPECT_EQ(program({"trade", "feedback", "uniform", "--price", "1/4", "--json"}).json()["01"]["exact"], "9/16");
  EXPECT_EQ(program({"trade", "kl", "red", "blue", "--price", "0.3", "--json"}).json()["kl"]["exact"], "0");
  EXPECT_EQ(program({"trade", "kl", "uniform", "blue", "--price", "1/2", "--json"}).json()["kl"]["decimal"], "inf");
  EXPECT_EQ(program({"trade", "info", "red", "--json"}).json()["smoothness"]["exact"], "3/64");
}

TEST(TradeCommands, NameTheOptionThatIsWrong) {
  const Outcome crossed = program({"trade", "gft", "uniform", "--price", "3/4", "--buyer-price", "1/4"});
  EXPECT_EQ(crossed.status, 2);
  EXPECT_THAT(crossed.err, ::testing::ContainsRegex("--buyer-price.*p = 3/4 and q = 1/4"));
  EXPECT_THAT(program({"trade", "feedback", "uniform", "--price", "2"}).err,
              ::testing::HasSubstr("--price: a price must lie in"));
  EXPECT_EQ(program({"trade", "gft", "uniform", "--buyer-price", "1/4"}).status, 2);
}

TEST(TradeCommands, DoNotDrawOverTheirInstance) {
  const Scratch scratch;
  const std::string text = "[[piece]]\nseller = 0.25\nbuyer = 0.75\nmass = 1\n";
  const std::string file = scratch.write("atom.toml", text);
  EXPECT_EQ(program({"trade", "gft", file, "--plot", file}).status, 2);
  EXPECT_EQ(read_file(file), text);
}

}  // namespace
}  // namespace regret::testing
