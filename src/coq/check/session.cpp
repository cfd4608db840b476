#include "regretcheck/coq/check/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/trim.hpp>
#include <chrono>
#include <climits>
#include <iterator>
#include <sstream>

#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::coq {
namespace {

constexpr int kPollMilliseconds = 50;

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<std::string> coq_command(const std::string& program, const std::string& option) {
  return {program, "-q", option, "-w", "none"};
}

/// The message among the prompts and echoes of standard error, on one line.
std::optional<std::string> error_among(const std::string& errors) {
  constexpr std::size_t kMostShown = 300;
  constexpr std::string_view kStart = "\nError:";
  const std::size_t at = errors.find(kStart);
  if (at == std::string::npos) return std::nullopt;
  const std::size_t from = at + kStart.size();
  std::string text = errors.substr(from, errors.find("\n\n", from) - from);
  text = fmt::to_string(fmt::join(words_of(text), " "));
  if (text.size() <= kMostShown) return text;
  // The cause comes last, after any environment.
  return "..." + text.substr(std::min(text.find(' ', text.size() - kMostShown), text.size()));
}

}  // namespace

std::string version() {
  std::optional<Process> coqc;
  try {
    coqc.emplace(coq_command("coqc", "--print-version"));
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("Coq is needed to check proofs, but is missing ({}). Install the packages coq, "
                    "libcoq-coquelicot and libcoq-interval, as `./run certify` does",
                    error.what()));
  }
  std::string output, errors;
  while (!coqc->output_has_ended()) {
    checkpoint();
    coqc->listen(kPollMilliseconds, output, errors);
  }
  if (words_of(output).empty()) throw InputError("coqc must print its version, but printed nothing. " + errors);
  return words_of(output).front();
}

// Silent, Coq prints neither goals nor progress.
Session::Session() : coq_(coq_command("coqtop", "-quiet")) { coq_.send("Set Silent.\n"); }

Session::Reply Session::say(const std::string& text, long seconds) {
  // Coq answers this query only after the text, whether that failed or not.
  const std::string marker = fmt::format("end_of_reply_{}_", ++serial_);
  const std::string request = fmt::format("{}\nLocate {}.\n", text, marker);
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
  std::string output, errors;
  for (std::string_view unsent = request; output.find(marker) == std::string::npos;) {
    checkpoint();
    while (!unsent.empty() && coq_.send(unsent.substr(0, PIPE_BUF)))
      unsent.remove_prefix(std::min<std::size_t>(unsent.size(), PIPE_BUF));
    if (std::chrono::steady_clock::now() > limit) throw Undecided(fmt::format("Coq did not finish in {} s", seconds));
    if (coq_.listen(kPollMilliseconds, output, errors)) continue;
    if (const auto how = coq_.ending()) throw Undecided("Coq " + *how);
  }
  for (std::size_t before = std::string::npos; before != errors.size();) {
    before = errors.size();
    coq_.listen(0, output, errors);
  }
  output.erase(output.rfind('\n', output.find(marker)) + 1);
  return {output, error_among(errors)};
}

// `Load` would do this in one command, but it turns what the tactic `abstract` proves into axioms.
std::optional<std::string> Session::attempt(const std::string& text, long seconds) {
  const std::string mark = fmt::format("mark_{}", ++serial_);
  const Reply reply = say(fmt::format("Definition {} := tt.\n{}", mark, text), seconds);
  if (reply.error) ask(fmt::format("Reset {}.", mark));
  return reply.error;
}

std::string Session::ask(const std::string& text) {
  const Reply reply = say(text);
  if (reply.error) throw Undecided("Coq failed: " + *reply.error);
  return boost::trim_copy(reply.output);
}

Session::Outcome Session::check(const Script& script, long seconds) {
  for (const std::string& part : script.shared) {
    const auto [known, added] = shared_.try_emplace(part);
    if (added) known->second = attempt(part, seconds);
    if (known->second) return {.error = *known->second};
  }
  const std::string module = fmt::format("Script_{}", ++serial_);
  const std::string theorem = module + ".claim";
  if (const auto error = attempt(fmt::format("Module {0}.\n{1}\nEnd {0}.", module, script.body), seconds))
    return {.error = *error};
  // Silence is not acceptance: the theorem must be there.
  if (!ask(fmt::format("Locate {}.", theorem)).starts_with("Constant")) return {.error = "no theorem is named claim"};
  return {.theorem = theorem};
}

std::vector<std::string> Session::contents(const std::vector<std::string>& modules) {
  if (modules.empty()) return {};
  return words_of(ask(fmt::format("Set Search Output Name Only. Search _ inside {}.", fmt::join(modules, " "))));
}

Axioms Session::axioms_of(const std::vector<std::string>& names) {
  std::string term;
  for (const std::string& name : names) term += fmt::format("let _ := @{} in\n", name);
  const std::string all = fmt::format("audited_{}", ++serial_);
  std::istringstream lines(ask(fmt::format("Definition {0} := {1} tt. Print Assumptions {0}.", all, term)));
  std::string line;
  std::getline(lines, line);
  if (line == "Closed under the global context") return {};
  if (line != "Axioms:") throw Undecided("Coq must list the axioms, but said: " + line);
  Axioms axioms;
  // Each axiom starts a line, and its type is indented after it.
  while (std::getline(lines, line)) {
    if (line.empty() || line.front() == ' ') continue;
    const std::string name = words_of(line).front();
    const std::vector<std::string> place = words_of(say(fmt::format("Locate Term {}.", name)).output);
    // Coq.Compat.AdmitAxiom assumes False.
    const bool standard = place.size() > 1 && place[1].starts_with("Coq.") && !place[1].starts_with("Coq.Compat.");
    (standard ? axioms.standard : axioms.foreign).insert(standard ? place[1] : name);
  }
  return axioms;
}

}  // namespace regret::coq
