#include "readers.hpp"

#include <cstdlib>
#include <functional>
#include <map>

#include "../cli/program.hpp"
#include "regretcheck/combinatorial/sets/action_set.hpp"
#include "regretcheck/combinatorial/sets/graph.hpp"
#include "regretcheck/expr/parse.hpp"
#include "regretcheck/expr/print.hpp"
#include "regretcheck/ledger/ledger.hpp"
#include "regretcheck/oracle/protocol.hpp"
#include "regretcheck/oracle/vectors.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/trade/instance.hpp"

namespace regret::testing {
namespace {

void read_claim(const std::string& text) {
  const Claim claim = parse_claim(text);
  if (parse_claim(to_string(claim)) != claim)
    throw std::logic_error("printed, it reads differently: " + to_string(claim));
}

void read_graph(const std::string& text) {
  static const Scratch scratch;
  combinatorial::paths(combinatorial::read_graph(scratch.write("graph.toml", text)));
}

void read_answers(const std::string& text) {
  static const oracle::Vectors vectors = [] {
    oracle::Vectors few = oracle::make_vectors();
    few.all.erase(few.all.begin() + 3, few.all.end());
    return few;
  }();
  oracle::grade(vectors, text, "answers.json");
}

// The first byte says which learner's line this is, and from which end.
void read_protocol(const std::string& text) {
  if (text.empty()) throw InputError("no line");
  const int kind = static_cast<unsigned char>(text[0]) % 6;
  const auto learner = static_cast<oracle::Learner>(kind % 3);
  if (kind < 3) {
    oracle::read_action(text.substr(1), learner);
  } else {
    oracle::read_request(text.substr(1), learner);
  }
}

}  // namespace

bool is_accepted(const std::string& reader, const std::string& text) {
  static const std::map<std::string, std::function<void(const std::string&)>> readers{
      {"claim", read_claim},
      {"instance", [](const std::string& file) { trade::parse_instance(file, "instance.toml"); }},
      {"ledger", [](const std::string& file) { ledger::parse(file, "ledger.toml"); }},
      {"graph", read_graph},
      {"answers", read_answers},
      {"protocol", read_protocol}};
  try {
    readers.at(reader)(text);
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const Undecided&) {
    return false;
  }
}

}  // namespace regret::testing

// libFuzzer's entry. READER in the environment names the reader.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const std::string reader = std::getenv("READER");
  try {
    const regret::Deadline deadline(reader == "instance" || reader == "ledger" ? 0.5 : 1e6);
    regret::testing::is_accepted(reader, {data, size});
  } catch (const regret::TimedOut&) {  // NOLINT(bugprone-empty-catch): a hard density is no fault
  }
  return 0;
}
