// Another program, spoken to through its standard streams.
#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace regret {

/// It runs in a process group of its own, which is killed when this goes. No member blocks for longer than it is told.
class Process {
 public:
  /// Looks the command up on the PATH. Throws `InputError` if it cannot be started.
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Whether its input had room for the text, which is sent whole or not at all if shorter than PIPE_BUF.
  bool send(std::string_view text);
  void end_input() { input_.shut(Pipe::Writing); }
  /// Waits for either stream, appends what they have, and says whether standard output had anything.
  bool listen(int milliseconds, std::string& output, std::string& errors);
  bool output_has_ended() const { return output_[Pipe::Reading] < 0; }
  /// How it ended, if it has: "exited with status 1".
  std::optional<std::string> ending() const;

 private:
  class Pipe {
   public:
    enum End { Reading, Writing };

    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int operator[](End end) const { return ends_[end]; }
    void shut(End end);
    /// Appends what is waiting, and shuts the reading end when there will be no more.
    void read_into(std::string& text);

   private:
    std::array<int, 2> ends_{};
  };

  Pipe input_, output_, error_;
  pid_t id_ = 0;
};

}  // namespace regret
