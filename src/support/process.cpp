#include "regretcheck/support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "regretcheck/support/error.hpp"

namespace regret {

Process::Pipe::Pipe() {
  if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
}

Process::Pipe::~Pipe() {
  shut(Reading);
  shut(Writing);
}

void Process::Pipe::shut(End end) {
  if (ends_[end] >= 0) close(std::exchange(ends_[end], -1));
}

void Process::Pipe::read_into(std::string& text) {
  std::array<char, 1 << 16> bytes;
  const ssize_t count = read(ends_[Reading], bytes.data(), bytes.size());
  if (count > 0) text.append(bytes.data(), count);
  if (count == 0) shut(Reading);
}

Process::Process(std::vector<std::string> command) {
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
  const int failure = posix_spawnp(&id_, command.at(0).c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) {
    throw InputError(fmt::format("cannot start '{}': {}", command[0], std::generic_category().message(failure)));
  }
  // The reading end of its input stays open here too, so writing to a dead process raises no SIGPIPE.
  output_.shut(Pipe::Writing);
  error_.shut(Pipe::Writing);
  fcntl(input_[Pipe::Writing], F_SETFL, O_NONBLOCK);
}

Process::~Process() {
  // Until it is reaped, its number cannot pass to another group.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool Process::send(std::string_view text) {
  return write(input_[Pipe::Writing], text.data(), text.size()) == static_cast<ssize_t>(text.size());
}

bool Process::listen(int milliseconds, std::string& output, std::string& errors) {
  std::array<pollfd, 2> streams{{{output_[Pipe::Reading], POLLIN, 0}, {error_[Pipe::Reading], POLLIN, 0}}};
  if (poll(streams.data(), streams.size(), milliseconds) <= 0) return false;
  if (streams[0].revents != 0) output_.read_into(output);
  if (streams[1].revents != 0) error_.read_into(errors);
  return streams[0].revents != 0;
}

std::optional<std::string> Process::ending() const {
  siginfo_t status{};
  if (waitid(P_PID, id_, &status, WEXITED | WNOHANG | WNOWAIT) != 0) return "ended";
  if (status.si_pid == 0) return std::nullopt;
  if (status.si_code == CLD_EXITED) return fmt::format("exited with status {}", status.si_status);
  return fmt::format("was ended by signal {} ({})", status.si_status, strsignal(status.si_status));
}

}  // namespace regret
