#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace regret::testing {
namespace {

TEST(ProveCoq, WritesAFileThatCoqcAcceptsOnItsOwn) {
  const Scratch scratch;
  const Outcome outcome =
      program({"prove", "forall x in [0, 1]: exp(x) < 2.7", "--coq", scratch.path("Bound.v"), "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["certificate"], scratch.path("Bound.v"));
  const Outcome checked = shell("coqc " + shell_word(scratch.path("Bound.v")));
  EXPECT_EQ(checked.status, 0) << checked.err;
}

TEST(ProveCoq, SaysWhyThereIsNoFile) {
  const Scratch scratch;
  const Outcome outcome = program({"prove", "sum(t, 1, 5000, 1/sqrt(t)) > 139", "--coq", scratch.path("None.v")});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, ::testing::HasSubstr("no certificate: "));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST(ProveCoq, RefusesANameThatCoqcWouldRefuse) {
  const Scratch scratch;
  for (const std::string name : {"my-proof.v", "1.v", "proof.txt", ".v"}) {
    EXPECT_EQ(program({"prove", "1 < 2", "--coq", scratch.path(name)}).status, 2) << name;
  }
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace regret::testing
