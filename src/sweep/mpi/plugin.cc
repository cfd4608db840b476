// `Ranks` on MPI. MPI's default handler ends the job on any error, so no status is checked.
#include <mpi.h>

#include <exception>

#include "regretcheck/sweep/ranks.hpp"

namespace {

class World final : public regret::Ranks {
 public:
  World() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &own_);
    MPI_Comm_size(MPI_COMM_WORLD, &count_);
  }
  ~World() override {
    if (std::uncaught_exceptions() == 0) MPI_Finalize();
  }

  int own() const override { return own_; }
  int count() const override { return count_; }

  void send(int receiver, const std::string& text) override {
    MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, receiver, 0, MPI_COMM_WORLD);
  }

  std::optional<Message> poll() override {
    int arrived = 0;
    int length = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    MPI_Get_count(&status, MPI_CHAR, &length);
    Message message{status.MPI_SOURCE, std::string(length, '\0')};
    MPI_Recv(message.text.data(), length, MPI_CHAR, message.sender, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

 private:
  int own_ = 0;
  int count_ = 1;
};

}  // namespace

extern "C" regret::Ranks* regretcheck_join_ranks() { return new World(); }
