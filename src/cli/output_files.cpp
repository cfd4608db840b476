#include "regretcheck/cli/output_files.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "regretcheck/support/error.hpp"

namespace regret::cli {

void check_outputs(const Arguments& arguments, const std::vector<std::string>& options,
                   const std::vector<std::string>& inputs) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::map<fs::path, std::string> uses;
  for (const std::string& input : inputs) {
    if (fs::is_regular_file(input, ignored)) uses.emplace(fs::canonical(input), "is being read");
  }
  for (const std::string& option : options) {
    const std::string name = arguments.text(option);
    if (name.empty() || fs::is_other(name, ignored)) continue;  // a pipe or device has nothing to lose
    const fs::path file = fs::weakly_canonical(fs::absolute(name));
    if (!fs::is_directory(file.parent_path(), ignored)) {
      throw InputError(fmt::format("{}: must be in a folder that exists, but is {}", option, name));
    }
    if (const auto [use, added] = uses.emplace(file, "is also " + option); !added) {
      throw InputError(fmt::format("{}: must be a file of its own, but {} {}", option, name, use->second));
    }
  }
}

}  // namespace regret::cli
