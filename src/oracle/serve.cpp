#include "regretcheck/oracle/serve.hpp"

#include <fmt/format.h>

#include <istream>
#include <ostream>

#include "regretcheck/oracle/learners/rules.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {

Candidate reference_candidate() {
  return {[player = Player(), learner = Learner(), random = Random(0)](const std::string& line) mutable {
    const auto request = read_request(line, player.act ? std::optional(learner) : std::nullopt);
    if (const auto* start = std::get_if<Start>(&request)) {
      player = rules_of(start->learner).player(*start);
      learner = start->learner;
      random = Random(start->seed);
    } else {
      player.observe(std::get<Feedback>(request));
    }
    return write_action(player.act(random), learner);
  }};
}

void serve(std::istream& input, std::ostream& output) {
  const Candidate reference = reference_candidate();
  // A line that fills this is refused as too long.
  std::vector<char> buffer(kMaxLineBytes + 2);
  for (std::int64_t number = 1; output; ++number) {
    input.getline(buffer.data(), buffer.size());
    checkpoint();
    if (input.gcount() == 0) return;
    const std::string line(buffer.data(), input.gcount() - input.good());
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    try {
      output << reference.answer(line) << '\n' << std::flush;
    } catch (const InputError& error) {
      throw InputError(fmt::format("standard input:{}: {}", number, error.what()));
    }
  }
}

}  // namespace regret::oracle
