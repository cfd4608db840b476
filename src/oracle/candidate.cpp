#include "regretcheck/oracle/candidate.hpp"

#include <fmt/format.h>

#include <chrono>

#include "regretcheck/oracle/protocol.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"
#include "regretcheck/support/process.hpp"

namespace regret::oracle {
namespace {

constexpr std::size_t kErrorBytesKept = 2000;
/// How long a candidate has to finish once its input has ended.
constexpr double kGraceSeconds = 1;

class Conversation {
 public:
  Conversation(const std::vector<std::string>& command, double patience) : patience_(patience), process_(command) {}
  Conversation(const Conversation&) = delete;
  Conversation& operator=(const Conversation&) = delete;

  ~Conversation() {
    process_.end_input();
    for (const auto limit = after(kGraceSeconds); !process_.ending() && Clock::now() < limit; heard_.clear()) listen(5);
  }

  std::string answer(const std::string& request) {
    if (!process_.send(request + '\n')) throw Misbehaviour("keeps printing without reading its input");
    if (!await_line(patience_)) explain_silence();
    const std::size_t length = heard_.find('\n');
    std::string reply = heard_.substr(0, length);
    heard_.erase(0, length + 1);
    if (const std::size_t more = heard_.find_first_not_of(kBlank); more != std::string::npos) {
      throw Misbehaviour(fmt::format(
          "printed more than one line for one request (anything else belongs on standard error): '{}', then '{}'",
          printable(reply), printable(heard_.substr(more, heard_.find('\n', more) - more))));
    }
    return reply;
  }

  std::string errors() {
    listen(20);
    return printable(errors_, kErrorBytesKept);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr const char* kBlank = " \t\r\n";

  static Clock::time_point after(double seconds) {
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  }

  /// Takes in what either stream has, and says whether standard output had anything.
  bool listen(int milliseconds) {
    const bool spoke = process_.listen(milliseconds, heard_, errors_);
    if (errors_.size() > kErrorBytesKept) errors_.erase(0, errors_.size() - kErrorBytesKept);
    return spoke;
  }

  /// Whether a line that is not blank came before the candidate ended or the time ran out.
  bool await_line(double seconds) {
    for (const auto limit = after(seconds); Clock::now() < limit;) {
      checkpoint();
      if (!listen(50) && process_.ending() && !listen(0)) return false;
      heard_.erase(0, heard_.find_first_not_of(kBlank));
      if (heard_.find('\n') != std::string::npos) return true;
      if (heard_.size() > kMaxLineBytes) {
        throw Misbehaviour(fmt::format("flooded its output, with over {} bytes and no line break: '{}'", kMaxLineBytes,
                                       printable(heard_)));
      }
    }
    return false;
  }

  [[noreturn]] void explain_silence() {
    const std::string partial = heard_.empty() ? "" : fmt::format(", after printing '{}'", printable(heard_));
    if (const auto how = process_.ending()) throw Misbehaviour(fmt::format("{} before it answered{}", *how, partial));
    const std::string silence = fmt::format("gave no answer within {:g} s", patience_);
    if (process_.output_has_ended()) throw Misbehaviour("closed its standard output before it answered" + partial);
    if (!heard_.empty()) throw Misbehaviour(silence + partial + ": end each answer with a line break, and flush it");
    // Most programs flush as they exit, which tells a buffered answer from none.
    process_.end_input();
    if (await_line(kGraceSeconds)) {
      throw Misbehaviour(silence + ", then answered when its input ended. The likely cause is a missing flush: " +
                         "flush standard output after each line, and read one line at a time");
    }
    throw Misbehaviour(silence + ". The likely cause of a hang is a missing flush after each line; " +
                       "if it is only slow, raise --timeout");
  }

  double patience_;
  Process process_;
  std::string heard_, errors_;
};

}  // namespace

Candidate start_candidate(const std::vector<std::string>& command, double patience) {
  if (!(patience > 0 && patience <= 1e6)) {
    throw InputError(fmt::format("--timeout: must be above 0 and at most 1e6 seconds, not {}", patience));
  }
  if (command.empty()) throw InputError("the command that starts the candidate is missing");
  const auto talk = std::make_shared<Conversation>(command, patience);
  return {[talk](const std::string& line) { return talk->answer(line); }, [talk] { return talk->errors(); }};
}

}  // namespace regret::oracle
