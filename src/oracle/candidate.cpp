#include "regretcheck/oracle/candidate.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>

#include "regretcheck/oracle/protocol.hpp"
#include "regretcheck/support/deadline.hpp"
#include "regretcheck/support/error.hpp"

namespace regret::oracle {
namespace {

constexpr std::size_t kErrorBytesKept = 2000;
/// How long a candidate has to finish once its input has ended.
constexpr double kGraceSeconds = 1;

class Pipe {
 public:
  enum End { Reading, Writing };

  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    shut(Reading);
    shut(Writing);
  }

  int operator[](End end) const { return ends_[end]; }
  void shut(End end) {
    if (ends_[end] >= 0) close(std::exchange(ends_[end], -1));
  }
  /// Appends what is waiting, and shuts the reading end when there will be no more.
  void read_into(std::string& text) {
    std::array<char, 1 << 16> bytes;
    const ssize_t count = read(ends_[Reading], bytes.data(), bytes.size());
    if (count > 0) text.append(bytes.data(), count);
    if (count == 0) shut(Reading);
  }

 private:
  std::array<int, 2> ends_{};
};

class Process {
 public:
  Process(std::vector<std::string> command, double patience) : patience_(patience) {
    if (command.empty()) throw InputError("the command that starts the candidate is missing");
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input_[Pipe::Reading], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output_[Pipe::Writing], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, error_[Pipe::Writing], STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure = posix_spawnp(&id_, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) {
      throw InputError(fmt::format("cannot start '{}': {}", command[0], std::generic_category().message(failure)));
    }
    // The reading end of its input stays open here too, so writing to a dead candidate raises no SIGPIPE.
    output_.shut(Pipe::Writing);
    error_.shut(Pipe::Writing);
    fcntl(input_[Pipe::Writing], F_SETFL, O_NONBLOCK);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  ~Process() {
    input_.shut(Pipe::Writing);
    const auto limit = after(kGraceSeconds);
    while (!ending() && Clock::now() < limit) {
      listen(5);
      heard_.clear();
    }
    // Until it is reaped, its number cannot pass to another group.
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  std::string answer(const std::string& request) {
    // A write of less than PIPE_BUF bytes is whole or nothing.
    const std::string line = request + '\n';
    if (write(input_[Pipe::Writing], line.data(), line.size()) < 0) {
      throw Misbehaviour("keeps printing without reading its input");
    }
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
    std::array<pollfd, 2> streams{{{output_[Pipe::Reading], POLLIN, 0}, {error_[Pipe::Reading], POLLIN, 0}}};
    if (poll(streams.data(), streams.size(), milliseconds) <= 0) return false;
    if (streams[0].revents != 0) output_.read_into(heard_);
    if (streams[1].revents != 0) error_.read_into(errors_);
    if (errors_.size() > kErrorBytesKept) errors_.erase(0, errors_.size() - kErrorBytesKept);
    return streams[0].revents != 0;
  }

  /// How it ended, if it has. It is left unreaped.
  std::optional<std::string> ending() const {
    siginfo_t status{};
    if (waitid(P_PID, id_, &status, WEXITED | WNOHANG | WNOWAIT) != 0) return "ended";
    if (status.si_pid == 0) return std::nullopt;
    if (status.si_code == CLD_EXITED) return fmt::format("exited with status {}", status.si_status);
    return fmt::format("was ended by signal {} ({})", status.si_status, strsignal(status.si_status));
  }

  /// Whether a line that is not blank came before the candidate ended or the time ran out.
  bool await_line(double seconds) {
    for (const auto limit = after(seconds); Clock::now() < limit;) {
      checkpoint();
      if (!listen(50) && ending() && !listen(0)) return false;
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
    if (const auto how = ending()) throw Misbehaviour(fmt::format("{} before it answered{}", *how, partial));
    const std::string silence = fmt::format("gave no answer within {:g} s", patience_);
    if (output_[Pipe::Reading] < 0) throw Misbehaviour("closed its standard output before it answered" + partial);
    if (!heard_.empty()) throw Misbehaviour(silence + partial + ": end each answer with a line break, and flush it");
    // Most programs flush as they exit, which tells a buffered answer from none.
    input_.shut(Pipe::Writing);
    if (await_line(kGraceSeconds)) {
      throw Misbehaviour(silence + ", then answered when its input ended. The likely cause is a missing flush: " +
                         "flush standard output after each line, and read one line at a time");
    }
    throw Misbehaviour(silence + ". The likely cause of a hang is a missing flush after each line; " +
                       "if it is only slow, raise --timeout");
  }

  double patience_;
  Pipe input_, output_, error_;
  pid_t id_ = 0;
  std::string heard_, errors_;
};

}  // namespace

Candidate start_candidate(const std::vector<std::string>& command, double patience) {
  if (!(patience > 0 && patience <= 1e6)) {
    throw InputError(fmt::format("--timeout: must be above 0 and at most 1e6 seconds, not {}", patience));
  }
  const auto process = std::make_shared<Process>(command, patience);
  return {[process](const std::string& line) { return process->answer(line); },
          [process] { return process->errors(); }};
}

}  // namespace regret::oracle
