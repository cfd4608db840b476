#include "regretcheck/sweep/ranks.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "regretcheck/support/error.hpp"

namespace regret {

std::unique_ptr<Ranks> join_ranks() {
  const char* size = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (size == nullptr || std::string(size) == "1") return nullptr;
  const std::filesystem::path prefix = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
  void* plugin = dlopen((prefix / "lib/regretcheck/mpi.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (plugin == nullptr) {
    throw InputError(std::string("sweep under mpirun needs a build with Open MPI (libopenmpi-dev): ") + dlerror());
  }
  return std::unique_ptr<Ranks>(reinterpret_cast<Ranks* (*)()>(dlsym(plugin, "regretcheck_join_ranks"))());
}

}  // namespace regret
