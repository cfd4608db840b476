#include <gmock/gmock.h>

#include <filesystem>

#include "fuzz/readers.hpp"
#include "regretcheck/support/files.hpp"

namespace regret::testing {
namespace {

TEST(Readers, AcceptTheirGoodSeedsAndRefuseTheRest) {
  int count = 0;
  for (const auto& seed : std::filesystem::recursive_directory_iterator(SOURCE_DIR "/property-tests/fuzz/seeds")) {
    if (seed.is_directory()) continue;
    const std::filesystem::path& path = seed.path();
    EXPECT_EQ(is_accepted(path.parent_path().filename(), read_file(path)), path.filename().string().starts_with("good"))
        << path;
    ++count;
  }
  EXPECT_GT(count, 10);
}

}  // namespace
}  // namespace regret::testing
