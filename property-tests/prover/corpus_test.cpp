// Every claim of claims/ gets its known verdict. The labels are model-labelled, and checked numerically.
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/prover/prove.hpp"
#include "regretcheck/support/files.hpp"

namespace regret {
namespace {

const std::filesystem::path kClaims = SOURCE_DIR "/property-tests/prover/claims";

std::vector<std::string> corpus_names() {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(kClaims)) names.insert(file.path().stem());
  return {names.begin(), names.end()};
}

class Corpus : public ::testing::TestWithParam<std::string> {};

TEST_P(Corpus, GetsItsVerdicts) {
  for (const auto& entry : nlohmann::json::parse(read_file(kClaims / (GetParam() + ".json")))) {
    const std::string text = entry["claim"];
    const bool open = entry.value("undecided", false);  // beyond the prover so far: it must only not be wrong
    const Decision decision = prove(parse_claim(text), open ? 0.3 : 600);
    if (open && decision.verdict == Verdict::Undecided) continue;
    EXPECT_EQ(to_string(decision.verdict), entry["expect"] == "true" ? "proved" : "refuted") << text << "\n"
                                                                                             << decision.reason;
    if (entry.contains("least") && !decision.witness.empty()) {
      EXPECT_EQ(to_string(decision.witness.begin()->second), entry["least"].get<std::string>()) << text;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Claims, Corpus, ::testing::ValuesIn(corpus_names()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace regret
