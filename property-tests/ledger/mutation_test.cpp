// A ledger is worth only as much as its verdicts depend on its text: change any one number of an equality, and it
// must no longer be proved.
#include <gmock/gmock.h>

#include <regex>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/ledger/verify.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::ledger {
namespace {

/// The text with one number made a little larger, for each number from `start` on.
std::vector<std::string> mutants(const std::string& text, std::size_t start) {
  static const std::regex number(R"(\b\d+(\.\d+)?\b)");
  std::vector<std::string> changed;
  for (std::sregex_iterator match(text.begin(), text.end(), number), end; match != end; ++match) {
    const auto at = static_cast<std::size_t>(match->position());
    if (at < start) continue;
    // An exponent stays an integer, and an outcome's bit a bit.
    static const std::regex bit_of_outcome(R"(feedback\(\w+(\([^)]*\))?(, [^,]+){2}(, [01])?, $)");
    const bool bit = std::regex_search(text.substr(0, at), bit_of_outcome);
    const std::string other =
        bit ? (match->str() == "0" ? "1" : "0") : "(" + match->str() + (text[at - 1] == '^' ? " + 1)" : " + 1/64)");
    changed.push_back(std::string(text).replace(at, match->length(), other));
  }
  return changed;
}

/// Refuted, or left without a meaning, as when a price moves out of range.
bool is_rejected(const std::string& text, const Scope& scope) {
  try {
    return prove(parse_claim(text, scope), 60).verdict == regret::Verdict::Refuted;
  } catch (const InputError&) {
    return true;
  }
}

TEST(SlowMutation, EveryNumberOfAnEqualityMatters) {
  const Ledger trade = read("trade");
  std::map<std::string, int> survivors;
  std::size_t tried = 0;
  for (const Entry& entry : trade.entries) {
    const auto is_equality = [](const Cond& comparison) { return comparison.relation == Relation::Equal; };
    if (!entry.states || entry.expected != Verdict::Proved) continue;
    if (!std::ranges::all_of(comparisons(entry.states->claim.conclusion), is_equality)) continue;
    const std::string& text = entry.states->text;
    const std::size_t arrow = text.find("->");
    for (const std::string& mutant : mutants(text, (arrow == std::string::npos ? text.find(':') : arrow) + 1)) {
      ++tried;
      if (!is_rejected(mutant, trade.scope)) ++survivors[entry.id];
    }
  }
  EXPECT_GT(tried, 100U);
  // These stay true: a price that moves along a flat stretch, an integral run on past every buyer, a floor's argument.
  const std::map<std::string, int> immaterial{
      {"claim-3-attained", 2}, {"claim-4-attained", 1}, {"lemma-2", 1}, {"theorem-4-attained", 1}};
  EXPECT_EQ(survivors, immaterial);
}

TEST(Mutation, EveryNumberOfEquations4And5Matters) {
  const Ledger trade = read("trade");
  std::size_t tried = 0;
  for (const Entry& entry : trade.entries) {
    if ((entry.source != "Equation 4" && entry.source != "Equation 5") || entry.expected != Verdict::Proved) continue;
    for (const std::string& mutant : mutants(entry.states->text, entry.states->text.find("=="))) {
      ++tried;
      EXPECT_EQ(prove(parse_claim(mutant, trade.scope), 60).verdict, regret::Verdict::Refuted) << mutant;
    }
  }
  EXPECT_GT(tried, 25U);
}

TEST(Mutation, EquationFiveFollowsTheDensityAndNotTheLedger) {
  std::string text(builtin_files().at("trade.toml"));
  text.replace(text.find("27/16"), 5, "28/16");
  const auto verified = verify({parse(text, "changed.toml")}, {.only = {"equation-5-plateau"}});
  EXPECT_EQ(tally(verified).unexpected.at(Verdict::Refuted), 1U);
}

}  // namespace
}  // namespace regret::ledger
