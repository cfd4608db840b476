// The processes that mpirun started. MPI itself is in a plug-in (mpi/), loaded only under mpirun, so that the program
// neither needs it nor pays for it at start-up.
#pragma once

#include <memory>
#include <optional>
#include <string>

namespace regret {

/// For the thread that made it.
class Ranks {
 public:
  struct Message {
    int sender;
    std::string text;
  };

  /// Leaves the job in good order, unless an exception is on its way, which is to end all ranks.
  virtual ~Ranks() = default;

  virtual int own() const = 0;
  virtual int count() const = 0;
  virtual void send(int receiver, const std::string& text) = 0;
  /// A message if one has arrived. It does not wait.
  virtual std::optional<Message> poll() = 0;
};

/// Null unless this process is one of several that Open MPI's mpirun started. Throws `InputError` if it is, and the
/// program was built without MPI.
std::unique_ptr<Ranks> join_ranks();

}  // namespace regret
