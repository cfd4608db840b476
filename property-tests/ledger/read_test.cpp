#include <gmock/gmock.h>

#include "regretcheck/algebra/value.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/ledger/checks.hpp"
#include "regretcheck/ledger/ledger.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::ledger {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string reading_error(const std::string& text) {
  try {
    parse(text, "my.toml");
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

TEST(Read, EachFaultIsNamedWithItsPlace) {
  const std::string first = "[[claim]]\nid = \"first\"\nstates = \"1 < 2\"\n";
  const std::vector<std::array<std::string, 3>> cases{
      {first + "[[claim]]\nid = \"first\"\ncited = \"x\"", "my.toml:5:7", "also at line 2"},
      {first + "[[claim]]\nid = \"b\"\nneeds = [\"frist\"]", "my.toml:6:11", "did you mean 'first'"},
      {first + "correction = \"gone\"", "my.toml:4:15", "'gone'"},
      {first + "correction = \"first\"", "my.toml:2:7", "first -> first"},
      {first + "needs = [\"b\"]\n[[claim]]\nid = \"b\"\nneeds = [\"first\"]", "my.toml:2:7", "first -> b -> first"},
      {first + "expect = \"refutted\"", "my.toml:4:11", "did you mean 'refuted'"},
      {first + "sorce = \"Lemma 1\"", "my.toml:4:1", "did you mean 'source'"},
      {first + "cited = \"x\"", "my.toml:1:", "several"},
      {first + "needs = \"first\"", "my.toml:4:", "an array"},
      {"[[claim]]\nid = \"a\"\nneeds = []", "my.toml:1:", "none"},
      {"[[claim]]\nstates = \"1 < 2\"", "my.toml:1:", "'id' is missing"},
      {"[[claim]]\nid = \"a\"\nstates = \"1 < y\"", "my.toml:3:15", "y"},
      {"[[claim]]\nid = \"a\"\nstates = \"\"\"1 < 2 and\n  2 < y\"\"\"", "my.toml:4:7", "y"},
      {"[[claim]]\nid = \"a\"\ncheck = \"nothing\"", "my.toml:3:10", "action-set"},
      {"[[claim]]\nid = \"a\"\ncheck = \"action-set\"\nproblme = \"path\"", "my.toml:4:1", "did you mean 'problem'"},
      {"[let]\nx = \"y\"\ny = \"x\"\n" + first, "my.toml:3:1", "itself"},
      {"[instances]\nmine = \"absent.toml\"\n" + first, "my.toml:2:9", "absent.toml"},
      {"format = 2\n" + first, "my.toml:1:10", "format 1"},
      {"title = \"Empty\"", "my.toml:1:1", "[[claim]]"},
      {"[claim]\nid = \"a\"", "my.toml:1:", "[[claim]]"},
  };
  for (const auto& [text, place, words] : cases) {
    EXPECT_THAT(reading_error(text), AllOf(HasSubstr(place), HasSubstr(words))) << text;
  }
}

TEST(Read, TakesAByteOrderMarkAndWindowsLineEnds) {
  const Ledger ledger =
      parse("\xEF\xBB\xBF[[claim]]\r\nid = \"a\"\r\nstates = \"\"\"1 < 2 and\r\n2 < 3\"\"\"\r\n", "my.toml");
  EXPECT_EQ(ledger.entries.at(0).states->claim, parse_claim("1 < 2 and 2 < 3"));
}

TEST(Read, InstancesAreRelativeToTheLedger) {
  const std::filesystem::path folder = std::filesystem::path(BINARY_DIR) / "ledger-with-instance";
  std::filesystem::create_directories(folder);
  write_file(folder / "atom.toml", "[[piece]]\nseller = 0.25\nbuyer = 0.75\nmass = 1\n");
  write_file(folder / "my.toml",
             "[let]\ngain = \"2*half\"\nhalf = \"gft(mine, 1/2)\"\n[instances]\nmine = \"atom.toml\"\n");
  EXPECT_EQ(Value(parse_expr("gain", read_scope(folder / "my.toml"))).rational(), Rational(1));
}

TEST(Read, AnUnknownNameListsTheBuiltInLedgers) {
  EXPECT_THAT([] { read("trad"); }, ::testing::ThrowsMessage<InputError>(HasSubstr("did you mean 'trade'")));
  EXPECT_THAT(builtin_names(), ::testing::IsSupersetOf({"trade", "combinatorial"}));
}

TEST(Read, EachCheckHasItsOwnName) {
  for (const Check& check : known_checks()) {
    EXPECT_EQ(std::ranges::count(known_checks(), check.name, &Check::name), 1) << check.name;
  }
}

}  // namespace
}  // namespace regret::ledger
