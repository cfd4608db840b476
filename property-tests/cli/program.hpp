// Runs the built program as a user would.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "regretcheck/support/files.hpp"

namespace regret::testing {

inline const std::string kProgram = BINARY_DIR "/bin/regretcheck";

/// A folder that is removed with the object.
class Scratch {
 public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "regretcheck-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  std::string path(const std::string& name = "") const { return folder_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& contents) const {
    write_file(path(name), contents);
    return path(name);
  }

 private:
  std::filesystem::path folder_;
};

struct Outcome {
  int status;
  std::string out, err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

inline std::string shell_word(const std::string& word) {
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

inline Outcome shell(const std::string& command) {
  const Scratch scratch;
  const std::string line =
      "(" + command + "\n) </dev/null >" + shell_word(scratch.path("out")) + " 2>" + shell_word(scratch.path("err"));
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): the shell is what users have
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(scratch.path("out")), read_file(scratch.path("err"))};
}

inline Outcome program(const std::vector<std::string>& words) {
  std::string command = shell_word(kProgram);
  for (const std::string& word : words) command += " " + shell_word(word);
  return shell(command);
}

}  // namespace regret::testing
